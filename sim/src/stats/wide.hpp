#pragma once

namespace dicesim {

/// Holds any sum or product of two 64-bit numbers.
__extension__ using Wide = __int128;

}  // namespace dicesim
