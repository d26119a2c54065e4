// Cargo's runner for wasm32-unknown-unknown: node tests/targets/node.mjs PROGRAM
// A panic traps, which ends node with an error.
import { readFileSync } from "node:fs";

const board = {
  /** @type {(text: number, length: number) => void} */
  print(text, length) {
    console.log(Buffer.from(instance.exports.memory.buffer, text, length).toString());
  },
  nanoseconds: process.hrtime.bigint,
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { board });
process.exitCode = instance.exports.main(0, 0);
