//! The float methods that `core` lacks, from where `std` takes them on Linux.

/// Nothing has this trait. Were the methods that ask for it simply left out, a user's trait with
/// `fn asinh(self) { f64::asinh(self) }` would compile, and call itself for ever.
#[diagnostic::on_unimplemented(message = "`asinh`, `acosh`, `atanh` and `abs_sub` are missing")]
pub trait Missing {}

/// `exact` functions have one right result. For `inexact` ones, each C library rounds its own way.
macro_rules! float {
    (exact { $($exact:ident $exact_rest:tt = $exact_double:ident, $exact_single:ident;)* }
     inexact { $($inexact:ident $rest:tt = $double:ident, $single:ident;)* }) => {
        float! {
            $($exact $exact_rest = $exact_double, $exact_single;)*
            $(#[deprecated = "in a C paste, the judge's C library decides the last bit of the result"]
            $inexact $rest = $double, $single;)*
        }
    };
    ($($(#[$note:meta])? $method:ident($($argument:ident),*) = $double:ident, $single:ident;)*) => {
        /// In the prelude, so that these read like the inherent methods of `std`.
        pub trait Float: Copy {
            $($(#[$note])? fn $method(self $(, $argument: Self)*) -> Self;)*
            fn cbrt(self) -> Self;
            fn fract(self) -> Self;
            fn rem_euclid(self, divisor: Self) -> Self;
            fn div_euclid(self, divisor: Self) -> Self;
            #[deprecated = "in a C paste, the judge's C library decides the last bit of the result"]
            fn log(self, base: Self) -> Self;
            #[deprecated = "in a C paste, the judge's C library decides the last bit of the result"]
            fn sin_cos(self) -> (Self, Self);
            // With `std`, the optimiser works that case out through `pow`.
            #[deprecated = "in a C paste, a constant to a constant power may differ in its last bits"]
            fn powi(self, exponent: i32) -> Self;
            fn asinh(self) -> Self where Self: Missing { self }
            fn acosh(self) -> Self where Self: Missing { self }
            fn atanh(self) -> Self where Self: Missing { self }
            fn abs_sub(self, _: Self) -> Self where Self: Missing { self }
        }

        unsafe extern "C" {
            $(safe fn $double(value: f64 $(, $argument: f64)*) -> f64;)*
            $(safe fn $single(value: f32 $(, $argument: f32)*) -> f32;)*
            safe fn __powidf2(value: f64, exponent: i32) -> f64;
            safe fn __powisf2(value: f32, exponent: i32) -> f32;
        }

        float!(@impl f64, cbrt, __powidf2, $($method($($argument),*) = $double;)*);
        float!(@impl f32, cbrtf, __powisf2, $($method($($argument),*) = $single;)*);
    };
    (@impl $type:ty, $cbrt:ident, $powi:ident, $($method:ident($($argument:ident),*) = $function:ident;)*) => {
        impl Float for $type {
            $(fn $method(self $(, $argument: Self)*) -> Self {
                $function(self $(, $argument)*)
            })*
            // `std` has this code built in. The C library's misses some whole roots.
            fn cbrt(self) -> Self {
                libm::$cbrt(self)
            }
            fn fract(self) -> Self {
                self - Float::trunc(self)
            }
            fn log(self, base: Self) -> Self {
                Float::ln(self) / Float::ln(base)
            }
            fn powi(self, exponent: i32) -> Self {
                $powi(self, exponent)
            }
            fn rem_euclid(self, divisor: Self) -> Self {
                let rest = self % divisor;
                if rest < 0.0 { rest + divisor.abs() } else { rest }
            }
            fn div_euclid(self, divisor: Self) -> Self {
                let quotient = Float::trunc(self / divisor);
                if self % divisor < 0.0 { quotient - divisor.signum() } else { quotient }
            }
            fn sin_cos(self) -> (Self, Self) {
                (Float::sin(self), Float::cos(self))
            }
        }
    };
}

float! {
    exact {
        floor() = floor, floorf;
        ceil() = ceil, ceilf;
        round() = round, roundf;
        round_ties_even() = rint, rintf;
        trunc() = trunc, truncf;
        sqrt() = sqrt, sqrtf;
        mul_add(factor, addend) = fma, fmaf;
    }
    inexact {
        hypot(other) = hypot, hypotf;
        powf(exponent) = pow, powf;
        exp() = exp, expf;
        exp2() = exp2, exp2f;
        exp_m1() = expm1, expm1f;
        ln() = log, logf;
        ln_1p() = log1p, log1pf;
        log2() = log2, log2f;
        log10() = log10, log10f;
        sin() = sin, sinf;
        cos() = cos, cosf;
        tan() = tan, tanf;
        asin() = asin, asinf;
        acos() = acos, acosf;
        atan() = atan, atanf;
        atan2(other) = atan2, atan2f;
        sinh() = sinh, sinhf;
        cosh() = cosh, coshf;
        tanh() = tanh, tanhf;
    }
}
