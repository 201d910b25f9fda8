//! PHP writes each Japanese letter as `\uXXXX`. The parser spends several times as long on one as this does, and must
//! copy any string that has one.

/// The same JSON, with slashes and the letters of three UTF-8 bytes written out. Other escapes, and all that is
/// malformed, stay for the parser.
pub fn japanese(mut json: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(json.len());
    while let Some(backslash) = memchr::memchr(b'\\', json) {
        plain.extend_from_slice(&json[..backslash]);
        json = &json[backslash..];
        while let Some((escape, rest)) = json.split_first_chunk()
            && let Some(letter) = three_byte_letter(escape)
        {
            plain.extend_from_slice(&letter);
            json = rest;
        }
        // The byte after a backslash is never the start of another escape.
        json = match json {
            [b'\\', b'/', ..] => &json[1..],
            [b'\\', escaped, rest @ ..] => {
                plain.extend_from_slice(&[b'\\', *escaped]);
                rest
            }
            [b'\\'] => break,
            _ => json,
        };
    }
    plain.extend_from_slice(json);
    plain
}

fn three_byte_letter(escape: &[u8; 6]) -> Option<[u8; 3]> {
    let [b'\\', b'u', digits @ ..] = escape else { return None };
    let code = digits.iter().fold(0, |code, digit| code << 4 | HEX[usize::from(*digit)]);
    let bits = |shift: u32| (code >> shift) as u8 & 0x3F;
    matches!(code, 0x800..0xD800 | 0xE000..=0xFFFF).then(|| [0xE0 | bits(12), 0x80 | bits(6), 0x80 | bits(0)])
}

/// Each digit's value. Any other byte puts the code out of range.
static HEX: [u32; 256] = {
    let (mut values, mut byte) = ([0x1_0000; 256], 0);
    while byte < 256 {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value;
        }
        byte += 1;
    }
    values
};

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4_000, rng_seed: RngSeed::Fixed(9), ..ProptestConfig::default() })]

        #[test]
        fn the_parser_reads_the_same_text_or_refuses_both(
            text in r#"(\\u[0-9a-fA-F]{4}|\\ud83d\\ude0a|\\u(07ff|0800|d7ff|e000|ffff|0022|005c)|\\[\\/"nu]|[\\/"ugあ03]){0,6}"#,
        ) {
            let json = format!("\"{text}\"");
            let read = |json: &[u8]| serde_json::from_slice::<String>(json).ok();
            prop_assert_eq!(read(&super::japanese(json.as_bytes())), read(json.as_bytes()));
        }
    }
}
