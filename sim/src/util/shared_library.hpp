// A library that is opened only when it is needed, since loading it would slow every start.
#pragma once

#include <dlfcn.h>

#include <string>

namespace dicesim {

/// It stays loaded for good. Both functions throw a Failure, made of the loader's own words.
template <class Failure>
class SharedLibrary {
 public:
  /// `scope` is RTLD_LOCAL or RTLD_GLOBAL. The advice is for where it can't be opened.
  SharedLibrary(const char* name, int scope, const std::string& advice)
      : handle_(dlopen(name, RTLD_LAZY | scope)) {
    if (handle_ == nullptr) throw Failure(dlerror() + ("; " + advice));
  }

  template <class Pointer>
  [[nodiscard]] Pointer find(const std::string& name) const {
    void* address = dlsym(handle_, name.c_str());
    if (address == nullptr) throw Failure(std::string(dlerror()));
    return reinterpret_cast<Pointer>(address);
  }

 private:
  void* handle_;
};

}  // namespace dicesim
