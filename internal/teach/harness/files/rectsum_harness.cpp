// Calls a C++ solution. Argument: the result file. This is compiled apart from the
// solution, so that neither its macros nor its names meet these headers.
#undef main
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

long long rectsum_call(const int* numbers);

[[noreturn]] void rectsum_fail(const char* message) {
  fprintf(stderr, "%s\n", message);
  abort();
}

#ifdef RECTSUM_FILL  // the compiler fills only the stack
void* operator new[](size_t size) { return memset(operator new(size), RECTSUM_FILL, size); }
void operator delete[](void* array) noexcept { operator delete(array); }
#endif

static long long answer;

static void* call(void* numbers) {
  answer = rectsum_call(static_cast<int*>(numbers));
  return nullptr;
}

int main(int, char** args) {
  int* numbers = static_cast<int*>(calloc(3 + 1000 * 1000 + 6 * 250000 + 1, sizeof(int)));
  int* number = numbers;
  for (int c, sign = 1; (c = getchar()) != EOF;) {
    if (c == '-') {
      sign = -1;
    } else if (c < '0') {
      *number++ *= sign;
      sign = 1;
    } else {
      *number = 10 * *number + c - '0';
    }
  }

  // Solutions often keep a difference array or two on the stack.
  pthread_attr_t large_stack;
  pthread_attr_init(&large_stack);
  pthread_attr_setstacksize(&large_stack, 512 << 20);
  pthread_t thread;
  if (pthread_create(&thread, &large_stack, call, numbers) == 0) {
    pthread_join(thread, nullptr);
  } else {
    call(numbers);
  }

  FILE* result = fopen(args[1], "wb");
  fprintf(result, "returned\n%lld", answer);
  fclose(result);
  _Exit(0);
}
