//! Memory that is also a file. This calls the system directly, since a crate for it would enter the
//! lock file of every user, profiling or not.

use core::ffi::c_void;
use core::{ptr, slice};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::meter::Meter;

/// Makes a file of `count` meters, all zeros, which stays in memory until the process ends.
pub(super) fn meters_in(path: &Path, count: usize) -> io::Result<&'static [Meter]> {
    let (mut file, size) = (File::create_new(path)?, count * size_of::<Meter>());
    // Real zeros, so that a full disk is an error now and not a signal later.
    io::copy(&mut io::repeat(0).take(size as u64), &mut file)?;
    let start = map(&file, size).ok_or_else(io::Error::last_os_error)?;
    // SAFETY: the pages are aligned, long enough and never unmapped, and a `Meter` is all atomics.
    Ok(unsafe { slice::from_raw_parts(start.cast(), count) })
}

#[cfg(unix)]
fn map(file: &File, size: usize) -> Option<*mut c_void> {
    use core::ffi::c_int;
    use std::os::fd::AsRawFd;

    const READ_AND_WRITE: c_int = 3;
    const SHARED: c_int = 1;

    unsafe extern "C" {
        // In these C libraries the width of `off_t` depends on the target: on 32 bits it is mostly a
        // `long`, but not on x32 or riscv32. Their `mmap64` always takes 64 bits, as `mmap` does elsewhere.
        #[cfg_attr(
            any(target_env = "gnu", target_env = "uclibc", target_os = "android"),
            link_name = "mmap64"
        )]
        fn mmap(
            at: *mut c_void,
            size: usize,
            access: c_int,
            flags: c_int,
            file: c_int,
            offset: i64,
        ) -> *mut c_void;
    }

    // SAFETY: with no address given, it touches no memory that is in use.
    let start = unsafe { mmap(ptr::null_mut(), size, READ_AND_WRITE, SHARED, file.as_raw_fd(), 0) };
    (start.addr() != usize::MAX).then_some(start)
}

#[cfg(windows)]
fn map(file: &File, size: usize) -> Option<*mut c_void> {
    use std::os::windows::io::{AsRawHandle, RawHandle};

    const PAGE_READWRITE: u32 = 4;
    const FILE_MAP_WRITE: u32 = 2;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn CreateFileMappingW(
            file: RawHandle,
            security: *const c_void,
            access: u32,
            size_high: u32,
            size_low: u32,
            name: *const u16,
        ) -> RawHandle;
        fn MapViewOfFile(
            mapping: RawHandle,
            access: u32,
            offset_high: u32,
            offset_low: u32,
            size: usize,
        ) -> *mut c_void;
    }

    // SAFETY: the handle is open, and both pointers may be null.
    let mapping = unsafe {
        CreateFileMappingW(file.as_raw_handle(), ptr::null(), PAGE_READWRITE, 0, 0, ptr::null())
    };
    // SAFETY: it is a mapping of a file that is `size` long.
    let view = || unsafe { MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, size) };
    (!mapping.is_null()).then(view).filter(|start| !start.is_null())
}
