//! The rules on MCP servers: their keys, and the command or address that each needs.

use super::conventions::{ADDRESS_KEYS, COMMAND, LOCAL_KEYS, LOCAL_TRANSPORT, REMOTE_TRANSPORT};
use super::conventions::{SERVER_KEYS, TRANSPORT_KEYS, URL};
use super::inspection::Inspection;
use super::parse::DataNode;
use crate::fact::{Capability, Kind};

const KEYS: (Capability, Kind) = (Capability::Mcp, Kind::McpKey);

/// Tests each server's entry in a settings file.
pub(super) fn check(inspection: &mut Inspection<'_>, settings: &DataNode) {
    for (_, servers) in SERVER_KEYS.iter().filter_map(|key| settings.entry(key)) {
        let named = servers.entries().iter().map(|(_, server)| server);
        let listed = servers.items().iter().filter(|_| servers.entries().is_empty());
        for server in named.chain(listed) {
            if [ADDRESS_KEYS, TRANSPORT_KEYS, LOCAL_KEYS].iter().any(|keys| server.has_any(keys)) {
                inspection.keys(KEYS, server.entries(), &[]);
                if let Some(key) = lacking(server) {
                    inspection.lacks(KEYS, key, server);
                }
            }
        }
    }
}

/// The key that a server's transport calls for, if nothing says where the server is. Docs require
/// `command` and `url` each for one transport only, and an entry can just switch a server off.
fn lacking(server: &DataNode) -> Option<&'static str> {
    let transport = TRANSPORT_KEYS.iter().find_map(|key| server.entry(key));
    match transport.map(|(_, value)| value.text()) {
        _ if server.has_any(ADDRESS_KEYS) => None,
        None | Some(Some(LOCAL_TRANSPORT | "local")) => Some(COMMAND),
        Some(Some(REMOTE_TRANSPORT | "remote")) => Some(URL),
        Some(own) => own.filter(|own| own.to_lowercase().ends_with("http")).map(|_| URL),
    }
}
