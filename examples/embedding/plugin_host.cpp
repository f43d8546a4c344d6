// Loads the plug-in that its argument names, uses it and unloads it.
#include <dlfcn.h>

#include <cstdio>

int main(int count, char** arguments) {
  void* plugin = count == 2 ? dlopen(arguments[1], RTLD_NOW | RTLD_LOCAL) : nullptr;
  if (plugin == nullptr) {
    std::fprintf(stderr, "%s\n", count == 2 ? dlerror() : "Usage: plugin_host PLUGIN");
    return 1;
  }
  auto* evaluate = reinterpret_cast<double (*)(const char*)>(dlsym(plugin, "evaluate"));
  std::printf("%.0f\n", evaluate("let sum = 0; for (let i = 0; i < 1e5; i++) sum += half(4); sum"));
  std::printf("%.0f\n", evaluate("half('a')"));
  return dlclose(plugin);
}
