//! The time that the pilots take for whole games.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use nibbles_core::{Arena, Rules};
use nibbles_pilot::{Ending, PilotKind, Trial};

const SEEDS: std::ops::Range<u64> = 0..4;

/// The throughput is in ticks.
fn games(criterion: &mut Criterion) {
    use PilotKind::{Greedy, Perfect, Rival};

    let mut group = criterion.benchmark_group("four games");
    group.sample_size(10);
    let cases: [(&str, usize, &[PilotKind], Ending); 5] = [
        ("perfect 19x19", 19, &[Perfect], Ending::Filled),
        ("perfect 20x20", 20, &[Perfect], Ending::Filled),
        ("perfect 30x30", 30, &[Perfect], Ending::Filled),
        ("greedy 19x19", 19, &[Greedy], Ending::Crashed),
        ("two rivals 19x19", 19, &[Rival, Rival], Ending::Crashed),
    ];
    for (name, side, seats, ending) in cases {
        let trial = Trial::new(&Rules::new(Arena::open(side, side).unwrap(), seats.len()).unwrap());
        let play = |seed| {
            let outcome = trial.play(seed, |worm| seats[worm].pilot());
            assert_eq!(outcome.ending(), ending);
            outcome.ticks()
        };
        let ticks = SEEDS.map(play).sum();
        group.throughput(Throughput::Elements(ticks));
        group.bench_function(name, |bencher| {
            bencher.iter(|| assert_eq!(SEEDS.map(play).sum::<u64>(), ticks));
        });
    }
    group.finish();
}

criterion_group!(benches, games);
criterion_main!(benches);
