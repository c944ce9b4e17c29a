// This comes before a C++ solution on the page. It takes the place of the harness's main, and of the sanitizers' library.
#pragma once

extern "C" [[noreturn]] __attribute__((import_module("page"), import_name("fail")))
void rectsum_page_fail(const char* message, int line);

[[noreturn]] void rectsum_fail(const char* message) { rectsum_page_fail(message, 0); }

long long rectsum_call(const int* numbers);

#define RECTSUM_EXPORT(name) extern "C" __attribute__((export_name(#name)))

RECTSUM_EXPORT(allocate) int* rectsum_allocate(int count) { return new int[count]; }

#ifdef RECTSUM_TRIALS
extern long long (*rectsum_copies[])(const int* numbers);
int rectsumEdit;
static int rectsum_steps, rectsum_step_limit = 1 << 30;

bool rectsumStep() {
  if (++rectsum_steps > rectsum_step_limit) __builtin_trap();
  return false;
}

RECTSUM_EXPORT(steps) int rectsum_steps_taken() { return rectsum_steps; }

RECTSUM_EXPORT(solve) long long rectsum_solve(const int* numbers, int copy, int edit, int step_limit) {
  rectsumEdit = edit;
  rectsum_steps = 0;
  rectsum_step_limit = step_limit;
  return rectsum_copies[copy](numbers);
}
#else
RECTSUM_EXPORT(solve) long long rectsum_solve(const int* numbers) { return rectsum_call(numbers); }
#endif

#ifdef RECTSUM_FILL  // the compiler fills only the stack
void* operator new[](__SIZE_TYPE__ size) { return __builtin_memset(operator new(size), RECTSUM_FILL, size); }
void operator delete[](void* array) noexcept { operator delete(array); }
#endif

// The data of each check starts with its place.
struct rectsum_place {
  const char* file;
  int line;
};

extern "C" void __ubsan_handle_out_of_bounds_abort(rectsum_place* at, long index) {
  rectsum_page_fail(index < 0 ? "runtime error: index -1 or less is out of bounds" : "runtime error: an index is out of bounds", at->line);
}

extern "C" void __ubsan_handle_missing_return(rectsum_place* at) {
  rectsum_page_fail("runtime error: execution reached the end of a value-returning function without returning a value", at->line);
}
