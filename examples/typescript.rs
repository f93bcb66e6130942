//! Prints `host/protocol.d.ts`, for `npm run types`.

fn main() {
    print!("{}", dsh_diet::typescript());
}
