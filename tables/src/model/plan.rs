//! Gives each buffer a place in the arena, which it shares with those that are not in use at the same time.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::program::{Buffer, Program};

pub(super) struct Plan {
    /// For each buffer that is in the arena.
    pub(super) offsets: Vec<Option<usize>>,
    pub(super) size: usize,
}

impl Plan {
    /// Places the largest first, each in the lowest gap that it fits.
    pub(super) fn new(program: &Program) -> Self {
        let mut lives = vec![None; program.buffers.len()];
        for (time, step) in program.steps.iter().enumerate() {
            for place in step.inputs.iter().chain([&step.output]) {
                lives[place.buffer].get_or_insert([time; 2])[1] = time;
            }
        }
        let mut pending: Vec<(usize, usize, [usize; 2])> = (program.buffers.iter().enumerate())
            .filter_map(|(index, buffer)| match buffer {
                Buffer::Computed(size) if index != program.output.buffer => {
                    Some((index, *size, lives[index]?))
                }
                _ => None,
            })
            .collect();
        pending.sort_by_key(|&(_, size, _)| Reverse(size));

        let mut plan = Self { offsets: vec![None; program.buffers.len()], size: 0 };
        // A buffer is listed in each period that it lives in, so one with a short life meets only its neighbours.
        const PERIOD: usize = 64;
        let mut periods: Vec<Vec<([usize; 2], [usize; 2])>> =
            vec![Vec::new(); program.steps.len() / PERIOD + 1];
        for (index, size, [first, last]) in pending {
            let periods = &mut periods[first / PERIOD..=last / PERIOD];
            let neighbours = periods.iter().zip(first / PERIOD..).flat_map(|(listed, period)| {
                listed.iter().filter(move |(life, _)| {
                    life[0] <= last && first <= life[1] && life[0].max(first) / PERIOD == period
                })
            });
            let mut offset = 0;
            for [start, end] in neighbours.map(|&(_, extent)| extent).collect::<BTreeSet<_>>() {
                if offset + size <= start {
                    break;
                }
                offset = offset.max(end);
            }
            periods
                .iter_mut()
                .for_each(|listed| listed.push(([first, last], [offset, offset + size])));
            (plan.offsets[index], plan.size) = (Some(offset), plan.size.max(offset + size));
        }
        plan
    }
}
