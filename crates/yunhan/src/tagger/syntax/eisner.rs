//! Eisner's algorithm: the best projective tree with one root.

/// Each word's head, given `score(dependent, head)`. A word that is its own head is the root.
pub(super) fn best_tree(n: usize, score: impl Fn(usize, usize) -> f32) -> Vec<usize> {
    // Cell [head][end] covers the words from `head` to `end`, on whichever side `end` lies.
    let mut complete = vec![(0.0_f32, 0); n * n];
    let mut incomplete = complete.clone();
    let best = |options: &mut dyn Iterator<Item = (f32, usize)>| {
        options.fold((f32::MIN, 0), |a, b| if b.0 > a.0 { b } else { a })
    };
    for width in 1..n {
        for (left, right) in (0..n - width).map(|left| (left, left + width)) {
            let (joined, split) = best(
                &mut (left..right)
                    .map(|k| (complete[left * n + k].0 + complete[right * n + k + 1].0, k)),
            );
            incomplete[left * n + right] = (joined + score(right, left), split);
            incomplete[right * n + left] = (joined + score(left, right), split);
            for (head, end, inner) in [
                (left, right, left + 1..right + 1),
                (right, left, left..right),
            ] {
                complete[head * n + end] = best(
                    &mut inner.map(|k| (incomplete[head * n + k].0 + complete[k * n + end].0, k)),
                );
            }
        }
    }
    let (_, root) = best(&mut (0..n).map(|k| {
        (
            complete[k * n].0 + complete[k * n + n - 1].0 + score(k, k),
            k,
        )
    }));
    let mut heads = vec![root; n];
    let mut open = vec![(root, 0), (root, n - 1)];
    while let Some((head, end)) = open.pop() {
        if head != end {
            let dependent = complete[head * n + end].1;
            let split = incomplete[head * n + dependent].1;
            heads[dependent] = head;
            open.extend([
                (dependent, end),
                (head.min(dependent), split),
                (head.max(dependent), split + 1),
            ]);
        }
    }
    heads
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_a_planted_tree() {
        let planted = [1, 3, 1, 3, 5, 3];
        assert_eq!(
            super::best_tree(6, |word, head| f32::from(planted[word] == head)),
            planted
        );
    }

    #[test]
    fn breaks_a_cycle() {
        assert_eq!(
            super::best_tree(2, |word, head| if word == head { word as f32 } else { 5.0 }),
            [1, 1]
        );
    }
}
