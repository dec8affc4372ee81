//! The service as its users meet it: over HTTP and on the command line.

mod access;
mod bad_input;
mod command_line;
mod connections;
mod contract;
mod damage;
mod durability;
mod experiments;
mod formats;
mod headers;
mod images;
mod isolation;
mod jobs;
mod lifecycle;
mod pictures;
mod points;
mod progress;
mod reports;
mod rotation;
mod shaped;
mod shares;
mod support;
mod ticks;
mod tools;
mod uploads;
