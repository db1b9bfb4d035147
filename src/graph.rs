//! Directed graphs over node numbers, with orders and dominators. Node 0 is the entry.
//!
//! Every walk keeps its own stack, and takes time nearly linear in nodes and edges.

/// No node.
const NONE: u32 = u32::MAX;

/// A list of nodes for each node, in two allocations.
#[derive(Clone, Debug, Default)]
struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// Groups pairs by their first number, keeping their order.
    fn grouped(len: usize, pairs: impl DoubleEndedIterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; len + 1];
        pairs.clone().for_each(|(key, _)| starts[key as usize] += 1);
        let mut total = 0;
        for end in &mut starts {
            total += *end;
            *end = total;
        }
        let mut items = vec![0; total as usize];
        for (key, item) in pairs.rev() {
            starts[key as usize] -= 1;
            items[starts[key as usize] as usize] = item;
        }
        Self { starts, items }
    }

    #[inline]
    fn of(&self, node: u32) -> &[u32] {
        &self.items[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

/// An edge that is given twice stays twice, in both directions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    successors: Lists,
    predecessors: Lists,
}

/// The nodes that the entry reaches, as one depth-first walk meets them.
struct Walk {
    preorder: Vec<u32>,
    /// For each place in `preorder`, the place of its parent.
    parents: Vec<u32>,
    /// For each node, its place in `preorder`.
    places: Vec<u32>,
    postorder: Vec<u32>,
}

impl Graph {
    /// Asks for the successors of each node in `0..len`, in that order. They must be below `len`.
    pub(crate) fn new<I: IntoIterator<Item = u32>>(len: usize, mut successors_of: impl FnMut(u32) -> I) -> Self {
        let mut successors = Lists { starts: Vec::with_capacity(len + 1), items: Vec::with_capacity(2 * len) };
        successors.starts.push(0);
        for node in 0..len as u32 {
            successors.items.extend(successors_of(node));
            successors.starts.push(successors.items.len() as u32);
        }
        Self::from_successors(len, successors)
    }

    /// From pairs of a node and its successor, in any order. Both must be below `len`.
    pub(crate) fn from_edges(len: usize, edges: &[(u32, u32)]) -> Self {
        Self::from_successors(len, Lists::grouped(len, edges.iter().copied()))
    }

    fn from_successors(len: usize, successors: Lists) -> Self {
        let reversed = (0..len as u32).flat_map(|from| successors.of(from).iter().map(move |&to| (to, from)));
        Self { predecessors: Lists::grouped(len, reversed), successors }
    }

    pub(crate) fn len(&self) -> usize {
        self.successors.starts.len().saturating_sub(1)
    }

    #[inline]
    pub(crate) fn successors(&self, node: u32) -> &[u32] {
        self.successors.of(node)
    }

    /// In rising order, unreachable ones among them.
    #[inline]
    pub(crate) fn predecessors(&self, node: u32) -> &[u32] {
        self.predecessors.of(node)
    }

    /// The nodes that the entry reaches. Each stands before its successors, but along the edges that close a cycle.
    pub(crate) fn reverse_postorder(&self) -> Vec<u32> {
        let mut order = self.walk().postorder;
        order.reverse();
        order
    }

    /// For each node, whether it is one of `targets` or has a path to one.
    pub(crate) fn reaching(&self, targets: impl IntoIterator<Item = u32>) -> Vec<bool> {
        let mut reaches = vec![false; self.len()];
        let mut pending = Vec::from_iter(targets);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut reaches[node as usize], true) {
                pending.extend(self.predecessors(node));
            }
        }
        reaches
    }

    /// Takes the last successor first, so that reverse postorder has them in their given order.
    fn walk(&self) -> Walk {
        let list = || Vec::with_capacity(self.len());
        let mut walk = Walk { preorder: list(), parents: list(), places: vec![NONE; self.len()], postorder: list() };
        let mut stack = Vec::new();
        let mut entering = (self.len() > 0).then_some((0, 0));
        loop {
            if let Some((node, parent)) = entering.take() {
                walk.places[node as usize] = walk.preorder.len() as u32;
                walk.preorder.push(node);
                walk.parents.push(parent);
                stack.push((node, self.successors(node).iter()));
            }
            let Some((node, rest)) = stack.last_mut() else { return walk };
            if let Some(&next) = rest.rfind(|&&next| walk.places[next as usize] == NONE) {
                entering = Some((next, walk.places[*node as usize]));
            } else {
                walk.postorder.push(*node);
                stack.pop();
            }
        }
    }
}

/// The dominator tree of the nodes that the entry reaches.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dominators {
    nodes: Vec<TreeNode>,
    preorder: Vec<u32>,
    reverse_postorder: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct TreeNode {
    parent: u32,
    /// The subtree is `preorder[place..][..size]`. The size of an unreachable node is 0.
    place: u32,
    size: u32,
}

impl Dominators {
    pub(crate) fn new(graph: &Graph) -> Self {
        let walk = graph.walk();
        let mut nodes = vec![TreeNode { parent: NONE, place: NONE, size: 0 }; graph.len()];
        for (&node, parent) in walk.preorder.iter().zip(immediate_dominators(graph, &walk)).skip(1) {
            nodes[node as usize].parent = walk.preorder[parent as usize];
        }
        let Walk { mut preorder, postorder: mut order, .. } = walk;
        for &node in &order {
            nodes[node as usize].size += 1;
            let TreeNode { parent, size, .. } = nodes[node as usize];
            if let Some(parent) = nodes.get_mut(parent as usize) {
                parent.size += size;
            }
        }
        order.reverse();
        let children =
            Lists::grouped(graph.len(), order.iter().skip(1).map(|&node| (nodes[node as usize].parent, node)));
        if let Some(entry) = nodes.first_mut() {
            entry.place = 0;
        }
        for &node in &order {
            let mut place = nodes[node as usize].place;
            preorder[place as usize] = node;
            for &child in children.of(node) {
                nodes[child as usize].place = place + 1;
                place += nodes[child as usize].size;
            }
        }
        Self { nodes, preorder, reverse_postorder: order }
    }

    /// `None` for the entry and for unreachable nodes.
    #[inline]
    pub(crate) fn idom(&self, node: u32) -> Option<u32> {
        Some(self.nodes[node as usize].parent).filter(|&parent| parent != NONE)
    }

    /// The tree, each node before its children, and those in reverse postorder.
    pub(crate) fn preorder(&self) -> &[u32] {
        &self.preorder
    }

    /// As [`Graph::reverse_postorder`].
    pub(crate) fn reverse_postorder(&self) -> &[u32] {
        &self.reverse_postorder
    }

    #[inline]
    pub(crate) fn is_reachable(&self, node: u32) -> bool {
        self.nodes[node as usize].size > 0
    }

    /// A node dominates itself. False if either is unreachable.
    #[inline]
    pub(crate) fn dominates(&self, above: u32, below: u32) -> bool {
        let TreeNode { place, size, .. } = self.nodes[above as usize];
        self.nodes[below as usize].place.wrapping_sub(place) < size
    }
}

/// Lengauer and Tarjan's method with path compression, over places in preorder. Semi-NCA is shorter, but takes
/// quadratic time where many nodes join a long chain to the entry.
fn immediate_dominators(graph: &Graph, walk: &Walk) -> Vec<u32> {
    let len = walk.preorder.len();
    let mut dominators = vec![0; len];
    if len <= 2 {
        return dominators;
    }
    let node = |place| ForestNode { semi: place, best: place, ancestor: NONE, bucket: NONE, next_in_bucket: NONE };
    let mut forest = Forest { nodes: (0..len as u32).map(node).collect(), path: Vec::new() };
    for place in (1..len).rev() {
        let sources = graph.predecessors(walk.preorder[place]).iter().map(|&from| walk.places[from as usize]);
        let lowest = sources.filter(|&from| from != NONE).map(|from| forest.lowest_above(from).1);
        let semi = lowest.min().unwrap_or(0);
        let parent = walk.parents[place];
        let next_in_bucket = std::mem::replace(&mut forest.nodes[semi as usize].bucket, place as u32);
        forest.nodes[place] = ForestNode { semi, ancestor: parent, next_in_bucket, ..forest.nodes[place] };
        let mut waiting = std::mem::replace(&mut forest.nodes[parent as usize].bucket, NONE);
        while waiting != NONE {
            let (best, semi) = forest.lowest_above(waiting);
            dominators[waiting as usize] = if semi < parent { best } else { parent };
            waiting = forest.nodes[waiting as usize].next_in_bucket;
        }
    }
    for place in 1..len {
        if dominators[place] != forest.nodes[place].semi {
            dominators[place] = dominators[dominators[place] as usize];
        }
    }
    dominators
}

struct Forest {
    nodes: Vec<ForestNode>,
    path: Vec<usize>,
}

#[derive(Clone, Copy)]
struct ForestNode {
    semi: u32,
    /// The node with the lowest semidominator from here up to, but without, `ancestor`.
    best: u32,
    ancestor: u32,
    /// The first of the nodes whose semidominator this is.
    bucket: u32,
    next_in_bucket: u32,
}

impl Forest {
    /// The node with the lowest semidominator on the way to the root, and that semidominator.
    fn lowest_above(&mut self, place: u32) -> (u32, u32) {
        let Self { nodes, path } = self;
        let mut top = place as usize;
        while nodes.get(nodes[top].ancestor as usize).is_some_and(|above| above.ancestor != NONE) {
            path.push(top);
            top = nodes[top].ancestor as usize;
        }
        while let Some(below) = path.pop() {
            if nodes[nodes[top].best as usize].semi < nodes[nodes[below].best as usize].semi {
                nodes[below].best = nodes[top].best;
            }
            nodes[below].ancestor = nodes[top].ancestor;
            top = below;
        }
        let best = nodes[place as usize].best;
        (best, nodes[best as usize].semi)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_dominates_what_its_removal_cuts_off() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let len = random.u32(1..14);
            let mut targets = |_| (0..random.u32(0..4)).map(|_| random.u32(0..len)).collect::<Vec<_>>();
            let graph = Graph::new(len as usize, &mut targets);
            let tree = Dominators::new(&graph);
            let reached = graph.reverse_postorder();
            for above in 0..len {
                let without = |node| if node == above { Vec::new() } else { graph.successors(node).to_vec() };
                let left = Graph::new(len as usize, without).reverse_postorder();
                for below in 0..len {
                    let expected = reached.contains(&below) && (above == below || !left.contains(&below));
                    assert_eq!(tree.dominates(above, below), expected, "{above} over {below} in {graph:?}");
                }
                assert!(tree.idom(above).is_none_or(|parent| parent != above && tree.dominates(parent, above)));
            }
        }
    }

    #[test]
    fn a_long_chain_needs_no_deep_stack() {
        let len = 150_000;
        let tree = Dominators::new(&Graph::new(len as usize, |node| [(node + 1) % len, node / 2]));
        assert!(tree.preorder().iter().copied().eq(0..len));
    }
}
