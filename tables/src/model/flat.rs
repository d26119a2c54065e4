//! The tables of a FlatBuffer, whose fields are verified as they are read.

use flatbuffers::{
    Follow, ForwardsUOffset, InvalidFlatbuffer, Vector, Verifiable, Verifier, VerifierOptions,
};

use crate::error::{Error, Result};

/// A table of any kind. Its fields go by their number in the schema.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    bytes: &'a [u8],
    at: usize,
}

pub(super) type Tables<'a> = Vector<'a, ForwardsUOffset<Table<'a>>>;

impl<'a> Follow<'a> for Table<'a> {
    type Inner = Self;

    unsafe fn follow(bytes: &'a [u8], at: usize) -> Self {
        Self { bytes, at }
    }
}

/// Each read verifies its own table.
impl Verifiable for Table<'_> {
    fn run_verifier(_: &mut Verifier<'_, '_>, _: usize) -> Result<(), InvalidFlatbuffer> {
        Ok(())
    }
}

pub(super) fn damaged(what: &str) -> Error {
    Error::new(format_args!("the file is truncated or damaged: {what}; copy or convert it again"))
}

impl<'a> Table<'a> {
    pub(super) fn root(bytes: &'a [u8]) -> Result<Self> {
        flatbuffers::root::<Self>(bytes).map_err(|_| damaged("it has no root"))
    }

    /// A field, which an error calls by this `name`.
    pub(super) fn get<T: Follow<'a> + Verifiable + 'a>(
        self,
        number: u16,
        name: &'static str,
    ) -> Result<Option<T::Inner>> {
        let (options, slot) =
            (VerifierOptions::default(), flatbuffers::field_index_to_field_offset(number));
        let mut verifier = Verifier::new(&options, self.bytes);
        let verified = verifier
            .visit_table(self.at)
            .and_then(|table| table.visit_field::<T>(name, slot, false));
        verified.map_err(|_| damaged(&format!("the offset of its {name} is out of bounds")))?;
        // SAFETY: the table and this field of it have just been verified.
        Ok(unsafe { flatbuffers::Table::new(self.bytes, self.at).get::<T>(slot, None) })
    }

    /// A vector, which is empty if it is absent.
    pub(super) fn vector<T: Follow<'a> + 'a>(
        self,
        number: u16,
        name: &'static str,
    ) -> Result<Vector<'a, T>>
    where
        Vector<'a, T>: Verifiable,
    {
        Ok(self.get::<ForwardsUOffset<Vector<'a, T>>>(number, name)?.unwrap_or_default())
    }

    pub(super) fn table(self, number: u16, name: &'static str) -> Result<Option<Self>> {
        self.get::<ForwardsUOffset<Self>>(number, name)
    }

    /// The start of a text, which is all that a message shows.
    pub(super) fn text(self, number: u16, name: &'static str) -> Result<String> {
        let bytes = self.vector::<u8>(number, name)?.bytes();
        Ok(String::from_utf8_lossy(&bytes[..bytes.len().min(256)]).into_owned())
    }
}

/// The table at an `index` that the file gives.
pub(super) fn nth<'a>(
    tables: Tables<'a>,
    index: impl TryInto<usize>,
    what: &str,
) -> Result<Table<'a>> {
    match index.try_into() {
        Ok(index) if index < tables.len() => Ok(tables.get(index)),
        _ => Err(damaged(&format!("it names {what} that it does not have"))),
    }
}
