//! A tidy tree: subtrees are pushed together until their outlines touch, and each parent is
//! centered over its children.

/// How far a subtree reaches to the left and right of its root, level by level.
type Outline = Vec<(f64, f64)>;

/// The x of each node's middle, with the tree's left edge at 0. A node is its parent, which comes
/// before it, and its width. Siblings keep their order, and so do roots.
pub fn layout(nodes: &[(Option<usize>, f64)]) -> Vec<f64> {
    // The roots are the children of one more node.
    let top = nodes.len();
    let mut children = vec![Vec::new(); top + 1];
    for (index, (parent, _)) in nodes.iter().enumerate() {
        children[parent.unwrap_or(top)].push(index);
    }
    let (mut outlines, mut xs) = (vec![Outline::new(); top + 1], vec![0.0; top]);
    for index in (0..top).rev().chain([top]) {
        let below: Vec<_> =
            children[index].iter().map(|&it| std::mem::take(&mut outlines[it])).collect();
        let mut outline = Outline::new();
        for ((&child, subtree), x) in children[index].iter().zip(&below).zip(spread(&below)) {
            xs[child] = x;
            extend(&mut outline, subtree, x);
        }
        if let Some((_, width)) = nodes.get(index) {
            outline.insert(0, (-width / 2.0, width / 2.0));
        }
        outlines[index] = outline;
    }
    let left = outlines[top].iter().fold(0.0, |least: f64, level| least.min(level.0));
    for (index, (parent, _)) in nodes.iter().enumerate() {
        xs[index] += parent.map_or(-left, |parent| xs[parent]);
    }
    xs
}

/// Where siblings go, around 0. Packing from one side would leave a small subtree between two
/// large ones stuck to that side, so this takes the mean of both.
fn spread(subtrees: &[Outline]) -> Vec<f64> {
    let mirror = |outline: &Outline| outline.iter().map(|&(left, right)| (-right, -left)).collect();
    let mirrored: Vec<Outline> = subtrees.iter().rev().map(mirror).collect();
    let (from_left, from_right) = (pack(subtrees), pack(&mirrored));
    from_left.iter().zip(from_right.iter().rev()).map(|(a, b)| (a - b) / 2.0).collect()
}

/// Each subtree as far left as those before it allow, the first at 0.
fn pack(subtrees: &[Outline]) -> Vec<f64> {
    let mut all = Outline::new();
    let place = |subtree: &Outline| {
        let x = all.iter().zip(subtree).fold(0.0, |x: f64, (old, new)| x.max(old.1 - new.0));
        extend(&mut all, subtree, x);
        x
    };
    subtrees.iter().map(place).collect()
}

/// Adds a subtree on the right.
fn extend(outline: &mut Outline, subtree: &Outline, x: f64) {
    for (level, &(left, right)) in subtree.iter().enumerate() {
        match outline.get_mut(level) {
            Some(known) => known.1 = right + x,
            None => outline.push((left + x, right + x)),
        }
    }
}
