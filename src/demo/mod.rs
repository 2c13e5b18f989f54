//! The whole job, offline, on an embedded sample site.
