//! Lines up two lists of values. A result is a list of pairs of indices, in the shorter list and the longer.

use super::Value;

/// The number of paths that are kept.
const BEAM: usize = 8;
/// After this many values, only the best path is kept. That bounds the memory for the others.
const BLOCK: usize = 8192;
/// A path that is this much dearer than the best is dropped.
const HOPELESS: usize = 18;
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
    let mut search =
        Search { short, long, places, paths: Vec::new(), offers: Vec::new(), turns: Vec::new() };
    let (mut pairs, mut next) = (Vec::with_capacity(short.len()), 0);
    for start in (0..short.len()).step_by(BLOCK) {
        let end = short.len().min(start + BLOCK);
        search.turns = vec![Turn { short: start, long: next, previous: 0 }];
        search.paths = vec![Path { cost: 0, next, turn: 0, step: Step::Straight }];
        for at in start..end {
            search.offer_steps(at);
            search.keep_the_best(at);
        }
        let ends_early = |path: &Path| end == short.len() && path.next < long.len();
        let cost = |path: &&Path| path.cost + JUMP * usize::from(ends_early(path));
        let Some(best) = search.paths.iter().min_by_key(cost) else { break };
        let (mut turn, mut ends) = (best.turn, (end, best.next));
        while ends != (start, next) {
            let Turn { short, long, previous } = search.turns[turn];
            pairs.extend((short..ends.0).zip(long..ends.1));
            (turn, ends) = (previous, (short, long));
        }
        next = best.next;
    }
    pairs
}

struct Search<'a> {
    short: &'a [Value],
    long: &'a [Value],
    places: [Places; RUNS.len()],
    /// The cheapest comes first.
    paths: Vec<Path>,
    offers: Vec<Path>,
    turns: Vec<Turn>,
}

impl Search<'_> {
    /// Offers each way in which each path can deal with the value `at` this index of the shorter list.
    fn offer_steps(&mut self, at: usize) {
        let (long, value) = (self.long, self.short[at]);
        for (rank, path) in self.paths.drain(..).enumerate() {
            let mut offer = |cost, next, step| {
                self.offers.push(Path { cost: path.cost + cost, next, step, ..path });
            };
            match long.get(path.next) {
                Some(&other) if other == value => {
                    offer(0, path.next + 1, Step::Straight);
                    continue;
                }
                Some(_) => offer(DIFFER, path.next + 1, Step::Straight),
                None => {}
            }
            offer(LEAVE_OUT[usize::from(path.step == Step::LeftOut)], path.next, Step::LeftOut);
            let mut jump = |to: Option<usize>| {
                if let Some(to) = to.filter(|&to| to > path.next && long[to] == value) {
                    offer(JUMP, to + 1, Step::Jump);
                }
            };
            jump((path.next..long.len()).take(NEAR).find(|&to| long[to] == value));
            if rank == 0 {
                let rest = &self.short[at..];
                // From this place, the two lists would end together.
                jump(Some(long.len() - rest.len()));
                self.places.iter().for_each(|places| jump(places.find(rest, path.next)));
            }
        }
    }

    /// Keeps the cheapest offer for each place, until the beam is full.
    fn keep_the_best(&mut self, at: usize) {
        let limit = self.offers.iter().map(|path| path.cost).min().unwrap_or(0) + HOPELESS;
        self.offers.retain(|path| path.cost <= limit);
        self.offers.sort_unstable_by_key(|path| (path.cost, path.next));
        for mut path in self.offers.drain(..) {
            if self.paths.len() == BEAM {
                break;
            } else if self.paths.iter().any(|kept| kept.next == path.next) {
                continue;
            } else if path.step != Step::Straight {
                let paired = usize::from(path.step == Step::Jump);
                let (short, long) = (at + 1 - paired, path.next - paired);
                self.turns.push(Turn { short, long, previous: path.turn });
                path.turn = self.turns.len() - 1;
            }
            self.paths.push(path);
        }
    }
}

/// Finds where a run of values occurs in a list.
struct Places {
    length: usize,
    /// The hash and the index of every run of that length, sorted.
    runs: Vec<(u32, u32)>,
}

impl Places {
    fn new(list: &[Value], length: usize) -> Self {
        let mut runs: Vec<_> = list.windows(length).map(hash).zip(0..u32::MAX).collect();
        runs.sort_unstable();
        Self { length, runs }
    }

    /// The first place, at `from` or later, that starts as `values` does.
    fn find(&self, values: &[Value], from: usize) -> Option<usize> {
        let wanted = (hash(values.get(..self.length)?), from.try_into().ok()?);
        let &(found, place) = self.runs.get(self.runs.partition_point(|&run| run < wanted))?;
        usize::try_from(place).ok().filter(|_| found == wanted.0)
    }
}

/// A collision only offers a path that then proves dear.
fn hash(run: &[Value]) -> u32 {
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix =
        |hash: u64, value: &Value| hash.wrapping_add(value.cast_unsigned()).wrapping_mul(MIXER);
    (run.iter().fold(0, mix) >> u32::BITS) as u32
}
