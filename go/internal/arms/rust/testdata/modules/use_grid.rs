use grid::{Grid, twice, units};

fn main() {
    let grid = Grid::<String> {
        cells: vec![String::new(); 6],
    };
    println!("{} {}", twice!(grid.rows()), units::inch());
}
