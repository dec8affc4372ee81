//! Running a job: from queued, tile by tile, to one of its endings.
//!
//! A job's counts and its ending change only under the store's writer.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::SystemTime;

use tokio::sync::watch;

use super::error::StoreError;
use super::pace::Pace;
use super::store::{NewTile, Writer};
use super::task::{Kind, Task};
use super::work::Work;
use super::{Failure, FailureCode, Job, Jobs, State};
use crate::catalogue::{Catalogue, Halt};
use crate::grid::Stop;

/// Tiles leave this much of the disk free, so that a job can still be ended or deleted.
const RESERVED_BYTES: u64 = 4 << 20;

pub(super) struct Run {
    pub job: watch::Sender<Job>,
    pub stop: Stop,
    /// Whether it goes on when the last caller who waits for it hangs up.
    pub is_kept: AtomicBool,
}

impl Jobs {
    pub(super) fn resume(self: &Arc<Self>, catalogue: Catalogue) -> Result<(), StoreError> {
        let mut writer = self.store.write();
        let unfinished = self.store.read().unfinished_jobs()?;
        for job in unfinished {
            let layout = self.store.read().layout(job.keys);
            let failure = match layout.map(|layout| Work::of(&job, layout.as_ref(), catalogue)) {
                Ok(Some(work)) => {
                    tracing::info!(job = job.id, done = job.progress.done, "resumed");
                    let id = job.id.clone();
                    self.start(&mut writer, job, work);
                    self.keep(&id);
                    continue;
                }
                Ok(None) => {
                    let detail = format!(
                        "This job was begun by version {} of the {} solver, which this server does \
                         not have. Read its cells with partial=true, or submit it again.",
                        job.solver_version, job.model
                    );
                    Failure { code: FailureCode::SolverChanged, detail }
                }
                Err(StoreError::Damaged) => Failure::damaged(),
                Err(error) => return Err(error),
            };
            self.end(&mut writer, &self.register(job), State::Failed, Some(failure));
        }
        Ok(())
    }

    fn register(&self, job: Job) -> Arc<Run> {
        let id = job.id.clone();
        let (stop, is_kept) = (Stop::default(), AtomicBool::default());
        let job = Job { stop: Some(stop.clone()), ..job };
        let run = Arc::new(Run { job: watch::Sender::new(job), stop, is_kept });
        self.runs.lock().insert(id, run.clone());
        run
    }

    /// Schedules the tiles that the job lacks.
    pub(super) fn start(
        self: &Arc<Self>,
        writer: &mut Writer,
        mut job: Job,
        work: Work,
    ) -> watch::Receiver<Job> {
        let (owner, stored) = (job.owner.as_str().into(), self.store.read().tiles(job.keys));
        let work = work.with_ledger(self.ledger(&job));
        job.counter = stored.as_ref().ok().and_then(|stored| work.count_trials_from(stored));
        let (memory, tiles) = match &work {
            Work::Grid(grid) => (grid.request.memory(), grid.request.layout().tiles()),
            Work::Upload(_) => (job.inputs.map_or(0, |inputs| inputs.memory), 1),
        };
        let run = self.register(job);
        let receiver = run.job.subscribe();
        match stored {
            Err(error) => self.fail_to_store(writer, &run, &error.into()),
            // A job that was deleted can leave a full set of tiles for a moment.
            Ok(stored) if (0..tiles).all(|tile| stored.contains(&tile)) => {
                self.end(writer, &run, State::Succeeded, None);
            }
            Ok(stored) => {
                let missing = (0..tiles).filter(|tile| !stored.contains(tile)).count();
                let (turns, count): (Box<dyn Iterator<Item = usize> + Send>, _) = match &work {
                    Work::Grid(grid) => (
                        Box::new(grid.turns(move |tile| !stored.contains(&tile))),
                        missing * grid.turns_per_tile(),
                    ),
                    Work::Upload(_) => (Box::new(0..1), 1),
                };
                let (jobs, stop, pace) = (self.clone(), run.stop.clone(), Pace::new(count));
                let work = Arc::new(move |turn, stop: &Stop| {
                    jobs.take_turn(&run, &work, &pace, turn, stop);
                });
                let task = Task { kind: Kind::Job, turns, memory, stop, work, limit: None };
                self.scheduler.add(&owner, task);
            }
        }
        receiver
    }

    fn take_turn(&self, run: &Run, work: &Work, pace: &Pace, turn: usize, stop: &Stop) {
        pace.begin();
        run.job.send_if_modified(|job| {
            let starts = job.state == State::Queued;
            if starts {
                (job.state, job.started_at) = (State::Running, Some(SystemTime::now()));
            }
            starts
        });
        let outcome = match work {
            Work::Grid(grid) => grid.take_turn(turn, stop).map(|finished| {
                let (tile, columns) = finished?;
                Some(NewTile::new(tile, grid.request.layout().cells_of(tile).len(), columns))
            }),
            Work::Upload(request) => self
                .solve_upload(run, request, stop)
                .map(|columns| Some(NewTile::new(0, 1, columns))),
        };
        let mut writer = self.store.write();
        let (code, halt) = match outcome {
            Ok(finished) => {
                let was_recalled = matches!(work, Work::Grid(grid) if grid.has_only_recalled());
                let seconds_left = pace.finish_turn(was_recalled);
                run.job.send_modify(|job| {
                    job.seconds_left = seconds_left.filter(|_| !job.state.has_ended())
                });
                let Some(tile) = finished else { return };
                self.metrics.cells.inc_by(tile.cells as u64);
                if let Err(error) = self.commit(&mut writer, run, &tile) {
                    self.fail_to_store(&mut writer, run, &error);
                }
                return;
            }
            Err(Halt::Stopped) => return,
            Err(halt @ Halt::Panicked(_)) => (FailureCode::SolverPanicked, halt),
            Err(halt @ Halt::NoSolution(_)) => (FailureCode::NoSolution, halt),
            Err(halt @ Halt::StorageFailed(_)) => (FailureCode::StorageFailed, halt),
        };
        self.end(&mut writer, run, State::Failed, Some(Failure { code, detail: halt.to_string() }));
    }

    pub(super) fn commit(
        &self,
        writer: &mut Writer,
        run: &Run,
        tile: &NewTile,
    ) -> Result<(), StoreError> {
        if run.stop.is_raised() {
            return Ok(());
        }
        let mut job = run.job.borrow().clone();
        self.check_room(tile.stored_bytes())?;
        job.progress.done += tile.cells;
        job.progress.unconverged += tile.columns.unconverged;
        if job.progress.done == job.progress.total {
            job = job.ended(State::Succeeded, None);
        }
        writer.add_tile(&job, tile)?;
        self.announce(run, job, true);
        Ok(())
    }

    pub(super) fn check_room(&self, bytes: usize) -> Result<(), StoreError> {
        let has_room = self.store.directory.free_bytes()? >= bytes as u64 + RESERVED_BYTES;
        if has_room { Ok(()) } else { Err(StoreError::DiskFull) }
    }

    pub(super) fn fail_to_store(&self, writer: &mut Writer, run: &Run, error: &StoreError) {
        // The log may be what could not grow. Once it is copied it is used again from its start.
        if !matches!(error, StoreError::DiskFull)
            && let Err(error) = writer.checkpoint()
        {
            tracing::warn!(%error, "the store's log cannot be copied into it");
        }
        let detail = format!("{error} Submit the job again to go on from its stored cells.");
        self.end(
            writer,
            run,
            State::Failed,
            Some(Failure { code: FailureCode::StorageFailed, detail }),
        );
    }

    /// Ends a job, unless it has ended. If that cannot be stored, the run stays to tell of it.
    pub(super) fn end(&self, writer: &mut Writer, run: &Run, state: State, error: Option<Failure>) {
        run.stop.raise();
        let job = run.job.borrow().clone();
        if !job.state.has_ended() {
            let job = job.ended(state, error);
            let saved = writer.save(&job).inspect_err(|error| {
                tracing::warn!(job = job.id, %error, "an ending is not stored yet");
            });
            self.announce(run, job, saved.is_ok());
        }
    }

    fn announce(&self, run: &Run, job: Job, is_stored: bool) {
        if job.state.has_ended() {
            self.metrics.count_ending(job.state);
            match &job.error {
                Some(error) => tracing::error!(job = job.id, detail = error.detail, "failed"),
                None => {
                    tracing::info!(job = job.id, cells = job.progress.done, "{}", job.state.name())
                }
            }
            if is_stored {
                self.runs.lock().remove(&job.id);
            }
        }
        run.job.send_replace(job);
    }

    /// Stores the endings that could not be stored when they happened.
    pub(super) fn save_endings(&self, writer: &mut Writer) -> Result<(), StoreError> {
        let jobs: Vec<_> = self.runs.lock().values().map(|run| run.job.borrow().clone()).collect();
        for job in jobs.iter().filter(|job| job.state.has_ended()) {
            writer.save(job)?;
            self.runs.lock().remove(&job.id);
        }
        Ok(())
    }
}
