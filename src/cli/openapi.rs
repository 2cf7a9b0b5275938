//! `queenside openapi`.

use std::process::ExitCode;

use super::{error::CliError, files::print};
use crate::{
    batch::read::DEFAULT_MAX_CASES,
    http::spec::{self, portable},
};

#[derive(clap::Args)]
pub struct Args {
    /// Print OpenAPI 3.0.3 with JSON bodies only, for tools that cannot read 3.1
    #[arg(long)]
    portable: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, CliError> {
    let spec = spec::document(DEFAULT_MAX_CASES);
    let yaml = if args.portable { portable::to_yaml(&spec) } else { spec.to_yaml() };
    print(yaml.map_err(CliError::new)?).map(|()| ExitCode::SUCCESS)
}
