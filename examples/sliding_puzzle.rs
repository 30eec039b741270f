//! The eight-puzzle, by A* with an estimate of our own, and from both ends without one.

use byway::StateSpace;

/// The tiles row after row, with 0 for the gap.
type Board = [u8; 9];

const SOLVED: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const HARDEST: Board = [8, 6, 7, 2, 5, 4, 3, 0, 1];

fn main() -> byway::Result<()> {
    for board in solve(HARDEST)? {
        println!("{:?} {:?} {:?}", &board[..3], &board[3..6], &board[6..]);
    }
    println!("{} slides, by a search from both ends", count_slides(HARDEST)?.unwrap_or_default());
    Ok(())
}

fn solve(start: Board) -> byway::Result<Vec<Board>> {
    let route =
        StateSpace::new(slides).guided_route(start, |board| *board == SOLVED, least_slides)?;
    Ok(route.map_or_default(|route| route.states))
}

/// A slide can be undone, so the same rule leads back from the goal.
fn count_slides(start: Board) -> byway::Result<Option<u32>> {
    Ok(StateSpace::new(slides).route_between([start], [SOLVED], slides)?.map(|route| route.cost))
}

fn slides(&board: &Board) -> impl Iterator<Item = Board> + use<> {
    let gap = board.iter().position(|&tile| tile == 0).expect("a board has a gap");
    (0..9).filter(move |&square| steps_between(square, gap) == 1).map(move |square| {
        let mut next = board;
        next.swap(gap, square);
        next
    })
}

/// Never too high, since a slide moves one tile one step.
fn least_slides(board: &Board) -> u32 {
    let tiles = board.iter().enumerate().filter(|&(_, &tile)| tile != 0);
    tiles.map(|(square, &tile)| steps_between(square, usize::from(tile) - 1) as u32).sum()
}

fn steps_between(a: usize, b: usize) -> usize {
    (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)
}

#[test]
fn the_hardest_board_takes_31_slides() {
    assert_eq!(solve(HARDEST).unwrap().len(), 32);
    assert_eq!(count_slides(HARDEST).unwrap(), Some(31));
}
