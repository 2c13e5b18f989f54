//! robots.txt, as RFC 9309 has it.

use texting_robots::Robot;
use url::Url;

use super::PRODUCT;

/// What one origin allows. The default allows everything, as a missing file does.
#[derive(Debug, Default)]
pub(super) struct Robots(Option<Robot>);

impl Robots {
    /// Reads the file. A rule that is too complex to match is left out, and the others hold.
    pub fn parse(text: &str) -> Self {
        let read = |text: &str| Robot::new(PRODUCT, text.as_bytes()).ok();
        Self(read(text).or_else(|| {
            let usable: Vec<_> = text.lines().filter(|line| read(line).is_some()).collect();
            read(&usable.join("\n"))
        }))
    }

    pub fn allows(&self, url: &Url) -> bool {
        self.0.as_ref().is_none_or(|robot| robot.allowed(url.as_str()))
    }

    /// `Crawl-delay`, in seconds.
    pub fn delay(&self) -> Option<f32> {
        self.0.as_ref()?.delay.filter(|&delay| delay > 0.0)
    }

    pub fn sitemaps(&self) -> &[String] {
        self.0.as_ref().map_or(&[], |robot| &robot.sitemaps)
    }
}
