//! Integer geometry by brute force. Points are in half cells: corners even, centres odd.

pub type Xy = (i64, i64);

pub fn add(a: Xy, b: Xy) -> Xy {
    (a.0 + b.0, a.1 + b.1)
}

pub fn sub(a: Xy, b: Xy) -> Xy {
    (a.0 - b.0, a.1 - b.1)
}

pub fn centre(cell: Xy) -> Xy {
    (2 * cell.0 + 1, 2 * cell.1 + 1)
}

/// 1 when `c` is on the right of the line from `a` to `b` on screen, -1 on the left, 0 on it.
pub fn turn(a: Xy, b: Xy, c: Xy) -> i64 {
    ((b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)).signum()
}

pub fn is_corner(point: Xy) -> bool {
    point.0 % 2 == 0 && point.1 % 2 == 0
}

pub fn cells_around(corner: Xy) -> [Xy; 4] {
    [(-1, -1), (0, -1), (0, 0), (-1, 0)].map(|offset| add((corner.0 / 2, corner.1 / 2), offset))
}

/// The legs' exact sum, rounded once: what each addition loses is kept and put back at the end.
pub fn length(line: &[Xy]) -> f64 {
    let (mut sum, mut lost) = (0.0_f64, 0.0);
    for (x, y) in line.windows(2).map(|leg| sub(leg[1], leg[0])) {
        let leg = ((x * x + y * y) as f64).sqrt() / 2.0;
        lost += sum.min(leg) - (sum + leg - sum.max(leg));
        sum += leg;
    }
    sum + lost
}

/// Whether two closed segments share a point.
pub fn segments_touch([a, b]: [Xy; 2], [c, d]: [Xy; 2]) -> bool {
    let overlap = |a: i64, b: i64, c: i64, d: i64| a.min(b) <= c.max(d) && c.min(d) <= a.max(b);
    overlap(a.0, b.0, c.0, d.0)
        && overlap(a.1, b.1, c.1, d.1)
        && turn(a, b, c) * turn(a, b, d) <= 0
        && turn(c, d, a) * turn(c, d, b) <= 0
}

/// The same line, with a point wherever it passes through one.
pub fn every_point(line: &[Xy]) -> Vec<Xy> {
    let mut points = vec![line[0]];
    for leg in line.windows(2) {
        let (dx, dy) = sub(leg[1], leg[0]);
        let (mut count, mut rest) = (dx.abs(), dy.abs());
        while rest != 0 {
            (count, rest) = (rest, count % rest);
        }
        points.extend((1..=count).map(|i| add(leg[0], (dx / count * i, dy / count * i))));
    }
    points
}
