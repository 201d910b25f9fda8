//! PHP writes each Japanese letter as `\uXXXX`. The parser spends several times as long on one as this does, and must
//! copy any string that has one.

/// The same JSON, with slashes and the letters from U+1000 on written out. Other escapes, and all that is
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
    let bits = digits.iter().zip(&UTF8_BITS).fold(0, |bits, (digit, place)| bits | place[usize::from(*digit)]);
    let [first, second, third, _] = (bits | 0x80_80_E0).to_le_bytes();
    // The first digit: 0 may need fewer bytes, and D may be half of a pair.
    matches!(bits & (NOT_HEX | 0xF), 0x1..=0xC | 0xE..=0xF).then_some([first, second, third])
}

const NOT_HEX: u32 = 1 << 24;

/// For each of the four places, what a digit there adds to the three bytes, the first of them lowest.
static UTF8_BITS: [[u32; 256]; 4] = {
    let (mut table, mut entry) = ([[NOT_HEX; 256]; 4], 0);
    while entry < 4 * 256 {
        let (place, byte) = (entry / 256, entry % 256);
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            let code = value << (12 - 4 * place);
            table[place][byte] = code >> 12 | (code >> 6 & 0x3F) << 8 | (code & 0x3F) << 16;
        }
        entry += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4_000, rng_seed: RngSeed::Fixed(9), ..ProptestConfig::default() })]

        #[test]
        fn the_parser_reads_the_same_text_or_refuses_both(
            text in r#"(\\u[0-9a-fA-F]{4}|\\ud83d\\ude0a|\\u(07ff|0fff|1000|cfff|d7ff|e000|ffff|0022|005c)|\\[\\/"nu]|[\\/"ugあ03]){0,6}"#,
        ) {
            let json = format!("\"{text}\"");
            let read = |json: &[u8]| serde_json::from_slice::<String>(json).ok();
            prop_assert_eq!(read(&super::japanese(json.as_bytes())), read(json.as_bytes()));
        }
    }
}
