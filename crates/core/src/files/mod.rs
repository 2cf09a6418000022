//! Files: bounded reads, safe writes, scratch folders and the cache. Nothing here knows of cases.

pub mod cache;
mod data;
pub mod made;
mod read;
mod reader;
mod scratch;
mod swap;
mod tables;
mod write;

pub use crate::exec::system::{Identity, has_hard_links, make_executable};
pub use data::Data;
pub use read::{ensure_regular, is_binary, is_executable};
pub use read::{has_extension, opening, read_file, read_limited, read_settings, read_start};
pub use reader::FileReader;
pub use scratch::{Scratch, WorkFolder, remove_tree};
pub use swap::{STAGING, Swap, Turn, link_or_copy};
pub use tables::TableCache;
pub use tables::watch_tables;
pub use write::{Target, create_new, folder_of, replace};
