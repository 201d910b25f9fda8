//! An approval's items as they are stored. A chain's items repeat one another for megabytes, so they are compressed.

use std::io::{BufReader, BufWriter};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;

use crate::contract::Item;

pub fn pack(items: &[Item]) -> anyhow::Result<String> {
    let mut writer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::new(2)));
    serde_json::to_writer(&mut writer, items)?;
    Ok(BASE64.encode(writer.into_inner()?.finish()?))
}

pub fn unpack<T: DeserializeOwned>(packed: &str) -> anyhow::Result<Vec<T>> {
    Ok(serde_json::from_reader(BufReader::new(GzDecoder::new(&BASE64.decode(packed)?[..])))?)
}
