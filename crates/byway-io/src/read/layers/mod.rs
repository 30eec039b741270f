//! The files of a GIS or a spreadsheet, which may hold several tables.

mod archive;
mod dbase;
#[cfg(feature = "geopackage")]
pub(super) mod geopackage;
pub(super) mod shapefile;
pub(super) mod workbook;

use byway_model::{Result, Setting, error};

use super::{ReadOptions, columns::Columns, names::squash, table::Purpose};

/// Which of `names` to read: the one that the user has asked for, else the only one that is
/// `likely`, else the one with the purpose's title.
fn choose(
    names: &[String],
    likely: &[usize],
    setting: Setting,
    purpose: &Purpose,
    options: &ReadOptions,
) -> Result<usize> {
    let option = if setting == Setting::Sheet { &options.sheet } else { &options.layer };
    let asked = options.part.as_ref().or(option.as_ref()).map(String::as_str);
    let (noun, all) = (setting.name(" "), Columns { names: names.into(), ..Columns::default() });
    let exact = asked.and_then(|asked| names.iter().position(|name| name == asked));
    let alike =
        asked.and_then(|asked| all.named(&[&squash(asked)]).filter(|_| !squash(asked).is_empty()));
    let titled = all.named(purpose.titles);
    match (exact.or(alike), asked, likely) {
        (Some(index), ..) => Ok(index),
        _ if names.is_empty() => Err(error!("the file has no {}", noun)),
        // An option that a file beside the network does not answer to is meant for another file.
        (None, Some(asked), _) if purpose.is_network() => Err(error!(
            "there is no {} `{}`: give {} {}",
            noun,
            asked,
            setting,
            all.list(0..names.len())
        )),
        (None, Some(asked), _) if options.part.is_some() => {
            Err(error!("there is no {} `{}`: choose {}", noun, asked, all.list(0..names.len())))
        }
        (.., &[only]) => Ok(only),
        _ => titled.ok_or_else(|| {
            let choices = if likely.is_empty() {
                all.list(0..names.len())
            } else {
                all.list(likely.to_vec())
            };
            match purpose.is_network() {
                true => error!("the {} could be {}: choose with {}", noun, choices, setting),
                false => error!(
                    "the {} could be {}: add a colon and its name to the file's name",
                    noun, choices
                ),
            }
        }),
    }
}
