use fastrand::Rng;

use crate::exact::{expected, names};
use crate::subject::Subject;
use crate::{Arguments, Format, RawValues, inputs};

fn check(names: &[&str], inputs: impl Fn(Format, &mut Rng) -> Vec<Arguments>) {
    for Subject { format, operation } in Subject::all() {
        let inputs = inputs(format, &mut Rng::with_seed(format.frac_bits.into()));
        for name in names {
            let operation = operation(name);
            for &arguments in &inputs {
                assert_eq!(
                    operation(arguments),
                    expected(name, format, arguments),
                    "{format} {name} {arguments:?}"
                );
            }
        }
    }
}

#[test]
fn one_argument() {
    check(&names(1), |format, rng| {
        inputs::singles(format, 1000, rng).into_iter().map(|a| [a, 0, 0]).collect()
    });
}

#[test]
fn two_arguments() {
    check(&names(2), |format, rng| {
        inputs::pairs(format, 1000, rng).into_iter().map(|[a, b]| [a, b, 0]).collect()
    });
}

#[test]
fn three_arguments() {
    check(&names(3), |format, rng| {
        let thirds =
            |rng: &mut Rng| [format.lowest(), format.highest(), inputs::sample(format, rng)];
        inputs::pairs(format, 1000, rng)
            .into_iter()
            .flat_map(|[a, b]| thirds(rng).map(|c| [a, b, c]))
            .collect()
    });
}
