//! The verdict under the board.

pub(crate) struct Status {
    pub is_good: bool,
    pub headline: String,
    pub detail: String,
}

impl Status {
    pub fn good(headline: &str, detail: &str) -> Self {
        Self { is_good: true, headline: headline.into(), detail: detail.into() }
    }

    pub fn bad(headline: &str, detail: &str) -> Self {
        Self { is_good: false, ..Self::good(headline, detail) }
    }
}
