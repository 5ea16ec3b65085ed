//! The game with numbers.

use std::io::{self, BufRead, Write};

use crate::puzzle::{Board, GAP};

pub fn play(mut board: Board) -> io::Result<()> {
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    let mut moves = 0;
    while !board.is_solved() {
        write!(out, "\n{board}\nTile to slide (q quits): ")?;
        out.flush()?;
        let mut line = Vec::new();
        let ended = input.read_until(b'\n', &mut line)? == 0;
        let line = String::from_utf8_lossy(&line);
        if ended || line.trim().eq_ignore_ascii_case("q") {
            return writeln!(out, "\nBye.");
        }
        let tile = line.trim().parse().ok().filter(|&tile| tile != GAP);
        match tile.and_then(|tile| board.cell_of(tile)) {
            Some(cell) if board.slide(cell) => moves += 1,
            Some(_) => writeln!(out, "That tile is not beside the gap.")?,
            None => writeln!(out, "Type a number from 1 to {}.", board.size().cells() - 1)?,
        }
    }
    let plural = if moves == 1 { "" } else { "s" };
    writeln!(out, "\n{board}\nSolved in {moves} move{plural}!")
}
