//! A maximum flow, by Dinic's method. petgraph's gives no cut, and starts each search anew, so its time grows faster than the fabric.

struct Edge {
    to: usize,
    /// How much more it can carry.
    room: u64,
}

pub struct Network {
    /// Each is beside its reverse, so `index ^ 1` gives the other.
    edges: Vec<Edge>,
    /// By node, the indices of the edges that leave it.
    leaving: Vec<Vec<usize>>,
}

impl Network {
    pub fn new(node_count: usize) -> Self {
        Self { edges: Vec::new(), leaving: vec![Vec::new(); node_count] }
    }

    /// With the same capacity in both directions.
    pub fn connect(&mut self, one: usize, other: usize, capacity: u64) {
        for (from, to) in [(one, other), (other, one)] {
            self.leaving[from].push(self.edges.len());
            self.edges.push(Edge { to, room: capacity });
        }
    }

    /// By node, whether it is on the sink's side of the minimum cut that is nearest to the sink.
    pub fn sink_side(mut self, source: usize, sink: usize) -> Vec<bool> {
        loop {
            let distances = self.distances_to(sink);
            if distances[source].is_none() {
                return distances.iter().map(Option::is_some).collect();
            }
            self.fill_shortest_ways(source, sink, &distances);
        }
    }

    /// Over the edges that have room.
    fn distances_to(&self, sink: usize) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.leaving.len()];
        distances[sink] = Some(0);
        let (mut queue, mut done) = (vec![sink], 0);
        while let Some(&node) = queue.get(done) {
            done += 1;
            for &edge in &self.leaving[node] {
                let far = self.edges[edge].to;
                if distances[far].is_none() && self.edges[edge ^ 1].room > 0 {
                    distances[far] = distances[node].map(|distance| distance + 1);
                    queue.push(far);
                }
            }
        }
        distances
    }

    fn fill_shortest_ways(&mut self, source: usize, sink: usize, distances: &[Option<usize>]) {
        // By node, how many of its edges lead nowhere any more.
        let mut spent = vec![0; self.leaving.len()];
        let mut way: Vec<usize> = Vec::new();
        loop {
            let node = way.last().map_or(source, |&edge| self.edges[edge].to);
            if node == sink {
                let amount = way.iter().map(|&edge| self.edges[edge].room).min().unwrap_or_default();
                for edge in way.drain(..) {
                    self.edges[edge].room -= amount;
                    self.edges[edge ^ 1].room += amount;
                }
            } else if let Some(&edge) = self.leaving[node].get(spent[node]) {
                let Edge { to, room } = self.edges[edge];
                if room > 0 && distances[to].map(|distance| distance + 1) == distances[node] {
                    way.push(edge);
                } else {
                    spent[node] += 1;
                }
            } else {
                let Some(edge) = way.pop() else { return };
                spent[self.edges[edge ^ 1].to] += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    const NODES: usize = 8;

    proptest! {
        #[test]
        fn no_other_cut_is_narrower(edges in vec((0..NODES, 0..NODES, 1..9u64), 0..24)) {
            let capacity = |is_near_sink: &dyn Fn(usize) -> bool| -> u64 {
                edges.iter().filter(|edge| is_near_sink(edge.0) != is_near_sink(edge.1)).map(|edge| edge.2).sum()
            };
            let mut network = Network::new(NODES);
            edges.iter().for_each(|&(one, other, capacity)| network.connect(one, other, capacity));
            let found = network.sink_side(0, 1);
            let all_cuts = (0..1usize << NODES).filter(|side| side & 0b11 == 0b10);
            let least = all_cuts.map(|side| capacity(&|node| side >> node & 1 == 1)).min();
            prop_assert!(!found[0] && found[1]);
            prop_assert_eq!(Some(capacity(&|node| found[node])), least);
        }
    }
}
