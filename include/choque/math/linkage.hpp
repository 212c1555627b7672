#pragma once

/// @file
/// How GLM's types pass between your code and the compiled library.
///
/// GLM's macros can change whether a small struct travels in registers or in memory. So the library
/// takes such a type by reference, and gives one back through a reference too. (A `Result`, a
/// `Shape` and a `std::vector` always travel in memory.) The inline functions that return one by
/// value are marked `CHOQUE_INLINE`.
///
/// No function that is compiled in the library has a constraint of its own. Some compilers write a
/// constraint into the function's symbol and others do not, so their objects would not link.

/// The linker keeps one copy of an inline function, perhaps yours, built with other macros and
/// floating-point flags. So inside the library these are never left as calls.
#if !defined(CHOQUE_COMPILING)
#define CHOQUE_INLINE inline
#elif defined(__GNUC__) || defined(__clang__)
#define CHOQUE_INLINE __attribute__((always_inline)) inline
#else
#define CHOQUE_INLINE __forceinline
#endif
