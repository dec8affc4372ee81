//! The container's health check, so that the image needs no HTTP client.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use super::Outcome;

const PATIENCE: Duration = Duration::from_secs(3);

pub fn run(listen: &str) -> Outcome {
    match status_line(listen) {
        Ok(line) if line.ends_with(b" 200") => Ok(()),
        Ok(_) => Err(format!("whatever answers on {listen} is not a healthy phaseline").into()),
        Err(error) => Err(format!("nothing answers on {listen}: {error}").into()),
    }
}

fn status_line(listen: &str) -> io::Result<[u8; 12]> {
    let addresses: Vec<_> = listen.to_socket_addrs()?.map(reachable).collect();
    let mut stream = TcpStream::connect(&addresses[..])?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut line = [0; 12];
    stream.read_exact(&mut line)?;
    Ok(line)
}

fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    address
}
