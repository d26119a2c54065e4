//! Changes files so that a failure or an interrupt can put them all back.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io, mem};

use anyhow::{Context, Result};

use super::layout::Layout;
use crate::interrupt;
use crate::output::note;

/// Takes every change back when it is dropped, unless it was committed.
pub struct Journal(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// What each file held at first, or `None` if there was none.
    before: BTreeMap<PathBuf, Option<Vec<u8>>>,
    /// The port's own folder, in which no empty folder is left.
    folder: PathBuf,
    /// A cargo that is running, and might yet write `Cargo.lock`.
    child: Option<Child>,
}

impl Journal {
    pub fn new(folder: PathBuf) -> Result<Self> {
        let state = Arc::new(Mutex::new(State { folder, ..State::default() }));
        let watched = state.clone();
        interrupt::before_ending(move || {
            let mut state = lock(&watched);
            state.roll_back();
            // The main thread must not write again before the process ends.
            mem::forget(state);
        })?;
        Ok(Self(state))
    }

    /// Notes a file that cargo may change.
    pub fn watch(&self, path: &Path) -> Result<()> {
        lock(&self.0).remember(path).with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn write(&self, layout: &Layout) -> Result<()> {
        for (path, content) in &layout.0 {
            let mut state = lock(&self.0);
            let written = state.remember(path).and_then(|()| state.set(path, content.as_deref()));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    /// Runs `command`, and has `read` take in its standard output.
    pub fn run(&self, command: &mut Command, read: impl FnOnce(ChildStdout)) -> Result<ExitStatus> {
        let mut state = lock(&self.0);
        let child = command.stdout(Stdio::piped()).spawn().context("cannot run cargo")?;
        let output = state.child.insert(child).stdout.take();
        drop(state);
        output.map(read);
        let child = lock(&self.0).child.take();
        Ok(child.context("cargo was interrupted")?.wait()?)
    }

    pub fn commit(self) {
        lock(&self.0).before.clear();
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        lock(&self.0).roll_back();
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    fn remember(&mut self, path: &Path) -> io::Result<()> {
        if !self.before.contains_key(path) {
            self.before.insert(path.into(), content(path)?);
        }
        Ok(())
    }

    fn set(&self, path: &Path, content: Option<&[u8]>) -> io::Result<()> {
        let is_ours = path.starts_with(&self.folder);
        match (content, content.map(str::from_utf8)) {
            // A file of the user's is replaced whole, so that not even a crash can cut it short.
            (_, Some(Ok(text))) if !is_ours => fixgen_tables::__file::replace(path, text),
            (Some(bytes), _) => {
                fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, bytes))
            }
            (None, _) => {
                fs::remove_file(path)?;
                let folders =
                    path.ancestors().skip(1).take_while(|it| it.starts_with(&self.folder));
                folders.take_while(|folder| fs::remove_dir(folder).is_ok()).for_each(drop);
                Ok(())
            }
        }
    }

    fn roll_back(&mut self) {
        if let Some(mut child) = self.child.take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
        for (path, before) in mem::take(&mut self.before) {
            let is_changed = content(&path).is_ok_and(|now| now != before);
            if is_changed && let Err(error) = self.set(&path, before.as_deref()) {
                note(format_args!("error: cannot restore {}: {error}", path.display()));
            }
        }
    }
}

fn content(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some),
    }
}
