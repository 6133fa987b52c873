//! As much of HTTP as it takes to serve a browser extension, and no web page.

use httparse::EMPTY_HEADER;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

const MAX_HEAD: u64 = 64 << 10;
const MAX_BODY: u64 = 16 << 20;
const PATIENCE: Duration = Duration::from_secs(30);
/// Any web page can post to loopback, but it cannot hide or forge its `Origin`.
const EXTENSION_ORIGINS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

pub struct Request {
    pub method: String,
    pub path: String,
    /// Whether it has the header with which the cph-submit extension names itself.
    pub is_from_cph_submit: bool,
    pub body: Vec<u8>,
}

pub struct Response {
    pub status: &'static str,
    pub message: String,
}

impl Response {
    pub fn new(status: &'static str, message: impl ToString) -> Response {
        Response { status, message: message.to_string() }
    }

    pub fn bad_request(fault: impl ToString) -> Response {
        Response::new("400 Bad Request", fault)
    }

    fn send(&self, mut stream: &TcpStream) -> io::Result<()> {
        let Response { status, message } = self;
        let head = format!("Connection: close\r\nContent-Length: {}", message.len() + 1);
        stream.write_all(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{message}\n").as_bytes())?;
        stream.shutdown(Shutdown::Write)?;
        // Closing with input unread would discard the response.
        io::copy(&mut stream.take(MAX_BODY), &mut io::sink()).map(drop)
    }
}

/// Serves in the background on both addresses that `localhost` may lead to. Port 0 takes any free one.
pub fn serve(
    port: u16,
    answer: impl Fn(Result<Request, Response>) -> Option<Response> + Clone + Send + 'static,
) -> io::Result<SocketAddr> {
    let mut listeners = vec![TcpListener::bind((Ipv4Addr::LOCALHOST, port))?];
    let address = listeners[0].local_addr()?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, address.port())) {
        Ok(listener) => listeners.push(listener),
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => return Err(error),
        // The system has no IPv6.
        Err(_) => {}
    }
    for listener in listeners {
        let answer = answer.clone();
        thread::spawn(move || {
            for stream in listener.incoming() {
                let answer = answer.clone();
                let started =
                    stream.and_then(|it| thread::Builder::new().spawn(move || talk(&it, answer)));
                if started.is_err() {
                    // Out of descriptors or threads, until some connection times out.
                    thread::sleep(Duration::from_millis(100));
                }
            }
        });
    }
    Ok(address)
}

fn talk(
    stream: &TcpStream,
    answer: impl Fn(Result<Request, Response>) -> Option<Response>,
) -> Option<()> {
    stream.set_read_timeout(Some(PATIENCE)).ok()?;
    let mut reader = BufReader::new(stream);
    // A browser may open a connection ahead of time, and never ask anything.
    reader.fill_buf().ok()?.first()?;
    answer(read_request(&mut reader))?.send(stream).ok()
}

fn read_request(reader: &mut impl BufRead) -> Result<Request, Response> {
    let (mut head, mut limited) = (Vec::new(), reader.take(MAX_HEAD));
    // Only the empty line that ends the head is this short.
    while limited.read_until(b'\n', &mut head).map_err(Response::bad_request)? > 2 {}
    let mut headers = [EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    if request.parse(&head).map_err(Response::bad_request)?.is_partial() {
        return Err(Response::bad_request("its head is cut short"));
    }
    let values = |name: &'static str| {
        let named = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value))
    };
    if !values("origin").all(|origin| EXTENSION_ORIGINS.iter().any(|it| origin.starts_with(it))) {
        return Err(Response::new("403 Forbidden", "it comes from a web page"));
    }
    // A page whose own name leads to loopback sends no `Origin`, but that name is its `Host`.
    let is_loopback = |host: &str| {
        let name =
            host.trim_end_matches(|it: char| it.is_ascii_digit()).strip_suffix(':').unwrap_or(host);
        ["localhost", "127.0.0.1", "[::1]"].contains(&name)
    };
    if request.method == Some("GET") && !values("host").all(|host| is_loopback(&host)) {
        return Err(Response::new("403 Forbidden", "it is meant for another host"));
    }
    if values("transfer-encoding").next().is_some() {
        return Err(Response::new("411 Length Required", "it has no `Content-Length`"));
    }
    let length = values("content-length").next().unwrap_or("0".into());
    let length: u64 = length.parse().map_err(Response::bad_request)?;
    if length > MAX_BODY {
        let message = format!("the body is over {} MB", MAX_BODY >> 20);
        return Err(Response::new("413 Content Too Large", message));
    }
    let mut body = vec![0; length as usize];
    reader.read_exact(&mut body).map_err(Response::bad_request)?;
    Ok(Request {
        method: request.method.unwrap_or_default().to_owned(),
        path: request.path.unwrap_or_default().to_owned(),
        is_from_cph_submit: values("cph-submit").any(|value| value == "true"),
        body,
    })
}
