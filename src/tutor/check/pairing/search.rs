//! Lines up two lists of values. A result is a list of pairs of indices, in the shorter list and the longer.

use super::Value;

/// The number of paths that are kept.
const BEAM: usize = 10;
/// A path that is this much dearer than the best is dropped.
const HOPELESS: usize = 24;
/// Every path looks this far ahead for a value. Only the best one looks further.
const NEAR: usize = 8;
/// The lengths of the runs that the best path looks for. A rare value shows a place by itself, but
/// common ones need a long run.
const RUNS: [usize; 2] = [1, 24];

/// The cost of pairing two values that differ.
const DIFFER: usize = 5;
/// The cost of passing over any number of values in the longer list.
const JUMP: usize = 6;
/// The cost of leaving out a value of the shorter list, and each further one after it.
const LEAVE_OUT: [usize; 2] = [9, 3];

#[derive(Clone, Copy)]
struct Path {
    cost: usize,
    /// The index in the longer list that comes next.
    next: usize,
    /// The index of its latest turn.
    turn: usize,
    /// What it did with the latest value.
    step: Step,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Straight,
    Jump,
    LeftOut,
}

/// From these two indices on, a path pairs the lists one for one, until its next turn.
struct Turn {
    short: usize,
    long: usize,
    previous: usize,
}

/// Finds every value of `short` in `long`, each as early as it can be. There are no pairs if that fails.
pub fn embed(short: &[Value], long: &[Value]) -> Vec<(usize, usize)> {
    let mut rest = long.iter().enumerate();
    let pair = |(at, value)| Some((at, rest.find(|&(_, other)| other == value)?.0));
    short.iter().enumerate().map(pair).collect::<Option<_>>().unwrap_or_default()
}

/// Finds pairs with few gaps between them and few values that differ.
///
/// This is a beam search. It goes down the shorter list once, and keeps only the few cheapest paths
/// through the longer one, so each value takes a bounded amount of work.
pub fn align(short: &[Value], long: &[Value]) -> Vec<(usize, usize)> {
    let places = RUNS.map(|length| Places::new(long, length));
    let mut turns = vec![Turn { short: 0, long: 0, previous: 0 }];
    let mut paths = vec![Path { cost: 0, next: 0, turn: 0, step: Step::Straight }];
    let mut offers = Vec::new();
    for (at, value) in short.iter().enumerate() {
        for (rank, path) in paths.drain(..).enumerate() {
            let mut offer = |cost, next, step| {
                offers.push(Path { cost: path.cost + cost, next, step, ..path });
            };
            match long.get(path.next) {
                Some(other) if other == value => {
                    offer(0, path.next + 1, Step::Straight);
                    continue;
                }
                Some(_) => offer(DIFFER, path.next + 1, Step::Straight),
                None => {}
            }
            offer(LEAVE_OUT[usize::from(path.step == Step::LeftOut)], path.next, Step::LeftOut);
            let mut jump = |to: Option<usize>| {
                if let Some(to) = to.filter(|&to| to > path.next && long[to] == *value) {
                    offer(JUMP, to + 1, Step::Jump);
                }
            };
            jump((path.next..long.len()).take(NEAR).find(|&to| long[to] == *value));
            if rank == 0 {
                // From this place, the two lists would end together.
                jump(Some(long.len() - (short.len() - at)));
                places.iter().for_each(|places| jump(places.find(&short[at..], path.next)));
            }
        }
        offers.sort_unstable_by_key(|path| (path.cost, path.next));
        let limit = offers.first().map_or(0, |best| best.cost + HOPELESS);
        for mut path in offers.drain(..).take_while(|path| path.cost <= limit) {
            if paths.len() == BEAM {
                break;
            } else if paths.iter().any(|kept| kept.next == path.next) {
                continue;
            } else if path.step != Step::Straight {
                let paired = usize::from(path.step == Step::Jump);
                turns.push(Turn {
                    short: at + 1 - paired,
                    long: path.next - paired,
                    previous: path.turn,
                });
                path.turn = turns.len() - 1;
            }
            paths.push(path);
        }
    }
    let best =
        paths.iter().min_by_key(|path| path.cost + JUMP * usize::from(path.next < long.len()));
    let (mut turn, mut ends) = (best.map_or(0, |path| path.turn), (short.len(), long.len()));
    let mut pairs = Vec::new();
    while ends != (0, 0) {
        let start = &turns[turn];
        pairs.extend((start.short..ends.0).zip(start.long..ends.1));
        (turn, ends) = (start.previous, (start.short, start.long));
    }
    pairs
}

/// Finds where a run of values occurs in a list.
struct Places {
    length: usize,
    /// The hash and the index of every run of that length, sorted.
    runs: Vec<(Value, usize)>,
}

impl Places {
    fn new(list: &[Value], length: usize) -> Self {
        let mut runs: Vec<_> = list.windows(length).map(hash).zip(0..).collect();
        runs.sort_unstable();
        Self { length, runs }
    }

    /// The first place, at `from` or later, that starts as `values` does.
    fn find(&self, values: &[Value], from: usize) -> Option<usize> {
        let wanted = hash(values.get(..self.length)?);
        let &(found, place) =
            self.runs.get(self.runs.partition_point(|&run| run < (wanted, from)))?;
        (found == wanted).then_some(place)
    }
}

/// A collision only offers a path that then proves dear.
fn hash(run: &[Value]) -> Value {
    run.iter().fold(0, |hash: Value, &value| hash.wrapping_mul(1_000_003).wrapping_add(value))
}
