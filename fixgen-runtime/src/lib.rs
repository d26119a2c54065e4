//! The numbers behind `fixgen`.
#![no_std]
