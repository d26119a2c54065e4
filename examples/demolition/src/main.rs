//! Two peers play a match under rollback, and draw it. Start with `simulation/src/lib.rs`.
//!
//! The port leaves this crate alone: ggrs paces the frames in floats, which never reach the state.

mod peer;
mod wire;

use std::error::Error;
use std::fs;
use std::path::Path;

use picture::{Outline, Panel};
use simulation::{FRAMES, World};

use crate::peer::Peer;
use crate::wire::Wire;

/// The frames in the picture.
const SHOWN: [usize; 4] = [22, 62, 122, FRAMES];

fn main() -> Result<(), Box<dyn Error>> {
    let wire = Wire::default();
    let mut peers = [Peer::new(0, &wire)?, Peer::new(1, &wire)?];
    while !peers.iter().all(Peer::is_connected) {
        peers.iter_mut().for_each(Peer::listen);
    }
    while peers.iter().any(|peer| peer.confirmed() < FRAMES) {
        wire.tick();
        peers.iter_mut().try_for_each(Peer::tick)?;
    }

    let [first, second] = &peers;
    let differs = |&frame: &usize| first.worlds[frame].hash() != second.worlds[frame].hash();
    if let Some(frame) = (0..=FRAMES).find(differs) {
        return Err(format!("the peers differ at frame {frame}").into());
    }
    for (player, peer) in peers.iter().enumerate() {
        let (count, hash) = (peer.rollbacks, peer.worlds[FRAMES].hash());
        println!("peer {player}: {FRAMES} frames confirmed, {count} rollbacks, hash {hash:016x}");
    }

    let panels = SHOWN.map(|frame| Panel {
        frame,
        hashes: peers.each_ref().map(|peer| peer.worlds[frame].hash()),
        bodies: outlines(&first.worlds[frame]),
        guesses: peers.iter().flat_map(|peer| outlines(&peer.first_guesses[frame])).collect(),
    });
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/demolition.svg");
    Ok(fs::write(file, picture::draw(&panels))?)
}

/// Here the simulation's vectors become the float glam's, which `picture` has.
fn outlines(world: &World) -> Vec<Outline> {
    let in_floats = |corners: Vec<_>| corners.into_iter().map(Into::into).collect();
    world.outlines().into_iter().map(in_floats).collect()
}
