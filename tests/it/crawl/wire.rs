//! Faults below HTTP, and TLS, on a server that writes raw bytes.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use platspec::internals::crawl::Limits;
use rustls::{ServerConnection, StreamOwned};

use super::wren::*;
use crate::sandbox::{Run, Sandbox};

/// Accepts connections until the test binary ends, and returns the port.
fn listen(serve: impl Fn(TcpStream) + Send + Sync + 'static) -> u16 {
    let (listener, serve) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(serve));
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let serve = Arc::clone(&serve);
            std::thread::spawn(move || serve(stream));
        }
    });
    port
}

/// Answers 404, or leaves a request for `/docs/` to `docs`.
fn answer<S: Read + Write>(mut stream: S, docs: impl Fn(&mut S) -> std::io::Result<()>) {
    let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    // The crawler hangs up on a fault, which is no failure of the test.
    let _ = match head.first().is_some_and(|line| line.starts_with("GET /docs/ ")) {
        true => docs(&mut stream),
        false => {
            stream.write_all(b"HTTP/1.1 404 No\r\nconnection: close\r\ncontent-length: 0\r\n\r\n")
        }
    };
}

fn hooks_page(stream: &mut impl Write, missing: usize) -> std::io::Result<()> {
    let body = html(&hooks(&EVENTS), &[]);
    let head = "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-type: text/html";
    write!(stream, "{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len() + missing)
}

fn scan_raw(
    limits: Limits,
    docs: impl Fn(&mut TcpStream) -> std::io::Result<()> + Send + Sync + 'static,
) -> Scan {
    let port = listen(move |stream| answer(stream, &docs));
    scan_with(limits, &plan_at(&format!("http://127.0.0.1:{port}/docs/")), None)
}

#[test]
fn a_dropped_connection_or_a_cut_body_is_retried_and_then_incomplete() {
    assert_incomplete(scan_raw(quick(), |_| Ok(())), &["/docs/", "cannot be reached"]);
    assert_incomplete(
        scan_raw(quick(), |stream| hooks_page(stream, 100)),
        &["/docs/", "broken body"],
    );
    let tries = AtomicUsize::new(0);
    let third_time_lucky =
        scan_raw(quick(), move |stream| match tries.fetch_add(1, Ordering::Relaxed) {
            0 => Ok(()),
            1 => hooks_page(stream, 100),
            _ => hooks_page(stream, 0),
        });
    assert_eq!(events(&third_time_lucky.unwrap()), EVENTS);
}

#[test]
fn a_stall_is_tried_once_more() {
    let tries = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&tries);
    let stalled = scan_raw(Limits { timeout_seconds: 1.0, ..quick() }, move |stream| {
        counted.fetch_add(1, Ordering::Relaxed);
        hooks_page(stream, 100)?;
        stream.read(&mut [0]).map(drop)
    });
    assert_incomplete(stalled, &["timed out", "timeout_seconds"]);
    assert_eq!(tries.load(Ordering::Relaxed), 2);
    let recovered = scan_raw(Limits { timeout_seconds: 1.0, ..quick() }, move |stream| match tries
        .fetch_add(1, Ordering::Relaxed)
    {
        2 => stream.read(&mut [0]).map(drop),
        _ => hooks_page(stream, 0),
    });
    assert_eq!(events(&recovered.unwrap()), EVENTS);
}

#[test]
fn a_body_that_never_ends_reaches_the_size_limit() {
    let endless = scan_raw(Limits { max_page_bytes: 1 << 20, ..quick() }, |stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\ncontent-type: text/html\r\n\r\n")?;
        loop {
            stream.write_all(&[b'a'; 8192])?;
        }
    });
    assert_incomplete(endless, &["/docs/", "max_page_bytes"]);
}

/// Accepts TLS connections under an authority of its own, which it writes to `ca.pem`.
pub fn listen_privately(
    sandbox: &Sandbox,
    serve: impl Fn(StreamOwned<ServerConnection, TcpStream>) + Send + Sync + 'static,
) -> u16 {
    let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    sandbox.write("ca.pem", identity.cert.pem());
    #[allow(deprecated, reason = "the provider that the crawler uses")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let key = rustls::pki_types::PrivateKeyDer::Pkcs8(identity.signing_key.serialize_der().into());
    let config = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap();
    let config = Arc::new(
        config
            .with_no_client_auth()
            .with_single_cert(vec![identity.cert.der().clone()], key)
            .unwrap(),
    );
    listen(move |stream| {
        serve(StreamOwned::new(ServerConnection::new(Arc::clone(&config)).unwrap(), stream));
    })
}

#[test]
fn a_private_authority_is_trusted_only_when_the_settings_name_it() {
    let sandbox = Sandbox::new();
    let port = listen_privately(&sandbox, |stream| answer(stream, |stream| hooks_page(stream, 0)));
    let plan = plan_at(&format!("https://127.0.0.1:{port}/docs/"));
    assert_incomplete(scan(&plan), &["TLS", "ca_file"]);
    let trusting = Limits { ca_file: Some(sandbox.path("ca.pem")), ..quick() };
    assert_eq!(events(&scan_with(trusting, &plan, None).unwrap()), EVENTS);
}

#[test]
fn all_proxy_can_be_a_socks_address() {
    // The proxy answers in the site's place, and the site itself has nothing.
    let origin = super::site::Site::empty();
    let port = listen(|mut stream| {
        let mut read = |length: usize| {
            let mut bytes = vec![0; length];
            stream.read_exact(&mut bytes).map(|()| bytes).unwrap()
        };
        let methods = read(2)[1];
        read(methods.into());
        stream.write_all(&[5, 0]).unwrap();
        let mut request = [0; 10];
        stream.read_exact(&mut request).unwrap();
        assert_eq!(request[..8], [5, 1, 0, 1, 127, 0, 0, 1]);
        stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
        answer(stream, |stream| hooks_page(stream, 0));
    });
    for scheme in ["socks5", "socks5h"] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&["facts", "wren", "--from", &origin.url("/docs/")]);
        let run =
            Run::from(command.env("ALL_PROXY", format!("{scheme}://127.0.0.1:{port}"))).exits(0);
        assert!(run.stdout.contains(EVENTS[0]) && origin.asked().is_empty(), "{run:?}");
    }
}
