//! An HTTP client that never treats a status as an error.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::Value;
use ureq::http::{HeaderMap, Request};

#[derive(Clone)]
pub struct Client {
    pub address: String,
    agent: ureq::Agent,
    headers: Vec<(String, String)>,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Client {
    pub fn new(address: &str) -> Self {
        let config =
            ureq::Agent::config_builder().http_status_as_error(false).proxy(None).max_redirects(0);
        let config = config.timeout_global(Some(std::time::Duration::from_secs(120)));
        Self { address: address.into(), agent: config.build().into(), headers: Vec::new() }
    }

    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name.into(), value.into()));
        client
    }

    /// The reply without its body, and a reader of that.
    pub fn open(&self, method: &str, path: &str, body: &[u8]) -> (Reply, impl Read + use<>) {
        let request =
            Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request =
            self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let response = match method {
            "POST" | "PUT" => self.agent.run(request.body(body).unwrap()),
            _ => self.agent.run(request.body(()).unwrap()),
        };
        let (parts, body) = response.unwrap().into_parts();
        (
            Reply { status: parts.status.as_u16(), headers: parts.headers, body: Vec::new() },
            body.into_reader(),
        )
    }

    /// Sends a request that may promise more `bytes` than it has, and reads nothing.
    pub fn start_sending(&self, line: &str, bytes: usize, body: &[u8]) -> TcpStream {
        let headers: String =
            self.headers.iter().flat_map(|(name, value)| [name, ": ", value, "\r\n"]).collect();
        let head = format!(
            "{line} HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {bytes}\r\n\r\n"
        );
        let mut stream = TcpStream::connect(&self.address).unwrap();
        // One that is refused may be closed before all of it is sent.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        stream
    }

    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> Reply {
        let (mut reply, mut reader) = self.open(method, path, body);
        reader.read_to_end(&mut reply.body).unwrap();
        reply
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, b"")
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.send("POST", path, body.to_string().as_bytes())
    }

    /// Submits a new job, and returns its path.
    pub fn submit(&self, request: impl ToString) -> String {
        format!("/jobs/{}", self.post("/jobs", request).expect(202).json()["id"].as_str().unwrap())
    }

    /// The job once it has ended.
    pub fn wait(&self, job: &str) -> Value {
        self.with("Prefer", "wait=50").get(job).expect(200).json()
    }
}

impl Reply {
    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", String::from_utf8_lossy(&self.body));
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}
