//! Where the output goes, and what an interrupt leaves behind.

use crate::Folder;

#[test]
fn a_dash_is_standard_output() {
    let folder = Folder::new();
    for line in [
        "tables --bits 4",
        "table --expr x --range 0..1 --format Q8_8 --bits 1",
        "magic recip --divisor 7",
    ] {
        let printed = folder.succeed(&format!("{line} -o -")).stdout;
        assert!(printed.starts_with("// @generated"), "{line}");
        assert_eq!(printed, folder.succeed(line).stdout);
    }
    assert_eq!(folder.file_count(), 0);

    let plot = folder.succeed("tables --bits 4 -o ./- --plot -").stdout;
    assert!(plot.starts_with("<svg") && folder.read("-").starts_with("// @generated"));
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::symlink;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use crate::Folder;

    #[test]
    fn links_to_a_missing_file_are_followed() {
        let folder = Folder::new();
        let path = |name: &str| folder.0.path().join(name);
        fs::create_dir(path("src")).unwrap();
        for (link, target) in [
            ("first.rs", "src/second.rs"),
            ("src/second.rs", "real.rs"),
            ("loop.rs", "loop.rs"),
            ("lost.rs", "absent/real.rs"),
        ] {
            symlink(target, path(link)).unwrap();
        }
        for (line, cause) in [
            ("-o first.rs --plot src/../src/real.rs", "named twice"),
            ("-o loop.rs", "loop.rs"),
            ("-o lost.rs", "lost.rs"),
        ] {
            let run = folder.run(&format!("tables --bits 4 {line}"));
            assert!(run.code == 2 && run.stderr.contains(cause), "{line}: {}", run.stderr);
        }

        folder.succeed("tables --bits 4 -o first.rs");
        assert_eq!(folder.read("src/real.rs"), folder.succeed("tables --bits 4").stdout);
        assert!(path("first.rs").is_symlink() && path("src/second.rs").is_symlink());
        folder.write("usual", "");
        let permissions = |name: &str| fs::metadata(path(name)).unwrap().permissions();
        assert_eq!(permissions("src/real.rs"), permissions("usual"));
    }

    #[test]
    fn a_signal_leaves_the_old_file_and_no_other() {
        for (name, number) in [("INT", 2), ("TERM", 15)] {
            // On a busy machine, the command can finish before the signal is sent.
            let was_caught_writing = |bits: u32| {
                let folder = Folder::new();
                folder.write("out.rs", "old");
                let line = format!("tables --only sin --bits {bits} -o out.rs");
                let mut child = folder.command(&line).spawn().unwrap();
                while folder.file_count() == 1 {
                    if child.try_wait().unwrap().is_some() {
                        return false;
                    }
                    std::thread::sleep(std::time::Duration::from_millis(1));
                }
                let kill = format!("kill -{name} {}", child.id());
                assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
                let status = child.wait().unwrap();
                assert_eq!(folder.file_count(), 1, "SIG{name}");
                status.signal() == Some(number) && folder.read("out.rs") == "old"
            };
            assert!((18..=22).any(was_caught_writing), "SIG{name}");
        }
    }
}
