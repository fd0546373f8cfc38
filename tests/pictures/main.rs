//! Image sets, the study, and the files and folders that they write.

#![cfg(feature = "cli")]

mod cells;
mod files;
mod folders;
mod frames;
mod study;
mod support;
mod views;
