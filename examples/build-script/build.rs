//! Generates the tables that `fixgen.toml` describes.

fn main() -> Result<(), fixgen_tables::Error> {
    fixgen_tables::Tables::from_toml("fixgen.toml")?.write_to_out_dir("tables.rs")
}
