//! `fixgen.toml`, and the files that are written.

use std::fs::{self, File};
use std::time::SystemTime;

use fixgen_tables::{Error, Recip, Rsqrt, Table, Tables};

/// Every key of the first release. Later releases must go on reading it.
const CONFIG: &str = r#"bits = 4
format = "Q8_8"
iterations = 5
only = ["sin", "cordic"]
quarter-wave = true

[rsqrt]
float = "f64"
sigma = 0.05

[[table]]
name = "square"
expr = "x^2"
range = "-1..1"
max-error = 0.01

[[table]]
name = "root"
expr = "sqrt(x)"
range = [0, 2.5]
bits = 3
interpolation = "quadratic"
format = "Q4_4"

[[recip]]
divisor = 10
width = 16
name = "tenth"
"#;

fn read(text: impl AsRef<[u8]>) -> Result<Tables, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    Tables::from_toml(&file)
}

fn generate(tables: Tables) -> String {
    tables.generate().unwrap().to_string()
}

#[test]
fn a_config_gives_what_the_builder_gives_however_it_was_saved() {
    let expected = generate(
        Tables::new()
            .bits(4)
            .format("Q8_8")
            .iterations(5)
            .only(["sin", "cordic"])
            .quarter_wave(true)
            .rsqrt(Rsqrt::new().float("f64").sigma(0.05))
            .table(Table::new("square", "x^2", "-1..1").max_error(0.01))
            .table(
                Table::new("root", "sqrt(x)", "0..2.5")
                    .bits(3)
                    .interpolation("quadratic")
                    .format("Q4_4"),
            )
            .recip(Recip::new(10).width(16).name("tenth")),
    );
    assert!(expected.contains("fn square(x: i16)") && expected.contains("fn root(x: i8)"));
    for text in [
        CONFIG.to_owned(),
        format!("\u{feff}{CONFIG}"),
        CONFIG.replace('\n', "\r\n"),
        CONFIG.replace('\n', "  # note\n\n\t"),
        CONFIG.replace("Q8_8", "q8.8").replace("Q4_4", "Q4.4"),
        CONFIG.replace("quarter-wave", "quarter_wave").replace("max-error", "max_error"),
        CONFIG.replace("\"-1..1\"", "[-1, 1]").replace("\"x^2\"", "'''\nx^2\n'''"),
    ] {
        assert_eq!(generate(read(&text).unwrap()), expected, "{text}");
    }
}

#[test]
fn an_empty_config_means_the_defaults() {
    assert_eq!(generate(read("").unwrap()), generate(Tables::new().bits(12).format("Q16_16")));
}

#[test]
fn a_bad_config_is_refused_with_its_line() {
    for (text, expected) in [
        (CONFIG.replace("iterations", "iteratons"), ["line 3", "`iteratons`", "`iterations`"]),
        (CONFIG.replace("max-error", "max-eror"), ["line 15", "`max-eror`", "`max-error`"]),
        (CONFIG.replace("[[recip]]", "[[recips]]"), ["line 25", "`recips`", "`recip`"]),
        (CONFIG.replace("[0, 2.5]", "7"), ["line 20", "range", "[-8, 8]"]),
        ("\u{feff}\r\nbits = \"12\"".to_owned(), ["line 2", "string", "12"]),
        ("\n".repeat(2 << 20), ["limit", "1048576", "config"]),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(expected.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn damaged_configs_never_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut accepted = 0;
    for _ in 0..3000 {
        let mut text = CONFIG.as_bytes().to_vec();
        for _ in 0..random.usize(1..6) {
            let (at, from) = (random.usize(..text.len()), random.usize(..CONFIG.len() - 8));
            match random.u8(..3) {
                0 => text[at] = random.u8(..),
                1 => drop(text.remove(at)),
                _ => drop(text.splice(at..at, CONFIG[from..from + random.usize(..8)].bytes())),
            }
        }
        accepted += usize::from(read(text).is_ok());
    }
    assert!((1..3000).contains(&accepted));
    assert!(read(format!("only = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn a_file_is_rewritten_only_when_stale() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tables.rs");
    let source = Tables::new().bits(2).generate().unwrap();
    let text = source.to_string();
    assert!(!source.is_current(&path).unwrap());

    for (old, current) in [
        (&*text, true),
        (&text.replace('\n', "\r\n"), true),
        (&text[..99], false),
        (&format!("{text}\n"), false),
    ] {
        fs::write(&path, old).unwrap();
        File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
        assert_eq!(source.is_current(&path).unwrap(), current);
        source.write_to_file(&path).unwrap();
        assert_eq!(path.metadata().unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH, current);
        assert_eq!(fs::read_to_string(&path).unwrap(), if current { old } else { &text });
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
#[cfg(unix)]
fn replacing_a_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file.rs"), folder.path().join("link.rs"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    let source = Recip::new(3).generate().unwrap();
    source.write_to_file(&link).unwrap();
    assert!(link.is_symlink() && source.is_current(&file).unwrap());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
