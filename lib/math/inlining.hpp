#pragma once

/// Inlines everything that a function calls, so that its values stay in registers.
#ifdef __GNUC__
#define CHOQUE_FLATTEN [[gnu::flatten]]
#else
#define CHOQUE_FLATTEN
#endif
