//! Each word knows its place in the source.

use platspec::internals::page::Format;

use super::promises::contents;
use super::sketch::parse;

/// Each `wN` stands on line N.
const PAGE: &str = "---
title: \"w2\"
urls:
  - w4
---
import X from 'x';

## w8 {#id}
w9 &amp; **w9** `w9
w10` <!-- gone
gone --> w11

<Steps>
    <Step title=\"w14\">
        w15
        w16

        | w18 | w18 |
        |---|---|
        | `w20\\|w20` | w20<br>w20 |

        ```
        w23
          w24
        ```
    </Step>
</Steps>

> - w29
>   w30

\tw32
";

#[test]
fn words_are_traced_to_their_lines_however_the_file_was_saved() {
    for source in [PAGE.to_owned(), format!("\u{feff}{}", PAGE.replace('\n', "\r\n"))] {
        let document = parse(&source, Format::Markdown);
        let mut traced = 0;
        for text in contents(&document).0 {
            for (at, _) in text.plain.match_indices('w') {
                let number: String =
                    text.plain[at + 1..].chars().take_while(char::is_ascii_digit).collect();
                let origin = text.source_offset(at).expect("an origin");
                assert!(source[origin..].starts_with(&format!("w{number}")), "{}", text.plain);
                assert_eq!(source[..=origin].lines().count().to_string(), number);
                traced += 1;
            }
        }
        // The title stands both in the frontmatter and in the first section.
        assert_eq!(traced, PAGE.matches('w').count() + 1);
    }
}
