//! The eight-puzzle, by A* with an estimate of our own.

use byway::StateSpace;

/// The tiles row after row, with 0 for the gap.
type Board = [u8; 9];

const SOLVED: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];

fn main() -> byway::Result<()> {
    for board in solve([8, 6, 7, 2, 5, 4, 3, 0, 1])? {
        println!("{:?} {:?} {:?}", &board[..3], &board[3..6], &board[6..]);
    }
    Ok(())
}

fn solve(start: Board) -> byway::Result<Vec<Board>> {
    let route =
        StateSpace::new(slides).guided_route(start, |board| *board == SOLVED, least_slides)?;
    Ok(route.map(|route| route.states).unwrap_or_default())
}

fn slides(&board: &Board) -> impl Iterator<Item = (Board, usize)> + use<> {
    let gap = board.iter().position(|&tile| tile == 0).expect("a board has a gap");
    (0..9).filter(move |&square| steps_between(square, gap) == 1).map(move |square| {
        let mut next = board;
        next.swap(gap, square);
        (next, 1)
    })
}

/// Never too high, since a slide moves one tile one step.
fn least_slides(board: &Board) -> usize {
    let tiles = board.iter().enumerate().filter(|&(_, &tile)| tile != 0);
    tiles.map(|(square, &tile)| steps_between(square, usize::from(tile) - 1)).sum()
}

fn steps_between(a: usize, b: usize) -> usize {
    (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)
}

#[test]
fn the_hardest_board_takes_31_slides() {
    assert_eq!(solve([8, 6, 7, 2, 5, 4, 3, 0, 1]).unwrap().len(), 32);
}
