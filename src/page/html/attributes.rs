//! Looks up an attribute in scraper's tree. Its own `attr` interns the name on each call, which
//! costs a fifth of a parse; an element has so few attributes that comparing them all is faster.

use scraper::ElementRef;
use scraper::node::Element;

pub(super) trait HasAttributes<'a> {
    /// The value of the attribute with this name, in lower case.
    fn value_of(self, name: &str) -> Option<&'a str>;
}

impl<'a> HasAttributes<'a> for &'a Element {
    #[inline]
    fn value_of(self, name: &str) -> Option<&'a str> {
        self.attrs.iter().find(|(own, _)| &*own.local == name).map(|(_, value)| &**value)
    }
}

impl<'a> HasAttributes<'a> for ElementRef<'a> {
    fn value_of(self, name: &str) -> Option<&'a str> {
        self.value().value_of(name)
    }
}
