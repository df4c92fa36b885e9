//! Interned strings: identifiers and string values alike.

use std::hash::BuildHasher;
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// An interned string. Equal texts have equal names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u32);

impl Name {
    pub fn to_raw(self) -> u32 {
        self.0
    }
}

#[derive(Default)]
pub struct Names {
    text: String,
    ranges: Vec<(u32, u32)>,
    /// Each name with its hash, so that growing the table reads no text.
    table: HashTable<(Name, u32)>,
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        let hash = hash(text);
        self.find(text, hash).unwrap_or_else(|| {
            let name = Name(self.ranges.len() as u32);
            let start = self.text.len() as u32;
            self.text.push_str(text);
            self.ranges.push((start, self.text.len() as u32));
            self.table
                .insert_unique(widen(hash), (name, hash), |&(_, hash)| widen(hash));
            name
        })
    }

    pub fn get(&self, text: &str) -> Option<Name> {
        self.find(text, hash(text))
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + self.ranges.len() * 24
    }

    fn find(&self, text: &str, hash: u32) -> Option<Name> {
        self.table
            .find(widen(hash), |&(name, _)| &self[name] == text)
            .map(|&(name, _)| name)
    }
}

impl Index<Name> for Names {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        let (start, end) = self.ranges[name.0 as usize];
        &self.text[start as usize..end as usize]
    }
}

fn hash(text: &str) -> u32 {
    FxBuildHasher.hash_one(text) as u32
}

/// The table uses both the lowest and the highest bits.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
