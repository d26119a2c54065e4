//! Prints this target's hashes, in the form of `golden.txt`.
#![cfg_attr(target_os = "none", no_std, no_main)]

fixgen_board::entry!(print_hashes);

fn print_hashes() {
    fixgen_conformance::for_each_case(&mut |case| {
        fixgen_board::println!("{case} {:016x}", case.hash());
    });
}
