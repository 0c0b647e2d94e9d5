use edges::{CircleOrSquare, SendArguments, send};

fn main() -> Result<(), gg::Failure> {
    send(SendArguments { owner: Some(None), page: Some(0), tags: Some(&[]), ..Default::default() })?;
    send(SendArguments { a: Some(true), arg: Some(false), weights: Some(&[2.0, 0.5]), ..Default::default() })?;
    println!("{}", send(SendArguments { weights: Some(&[1.0, f64::NAN]), ..Default::default() }).unwrap_err());
    loop {
        match edges::read() {
            Ok(read) => {
                let shapes = read.shapes.unwrap_or_default().into_iter().map(|shape| match shape {
                    CircleOrSquare::Circle(_) => " circle",
                    CircleOrSquare::Square(_) => " square",
                });
                println!("{} {}{}", read.count, read.note.is_some(), shapes.collect::<String>());
            }
            Err(error) if error.code() == gg::ErrorCode::Other => println!("{}", error.message()),
            Err(_) => return Ok(()),
        }
    }
}
