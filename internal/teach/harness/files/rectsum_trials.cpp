// Tries many copies of a C++ solution. The job is on standard input. Package mend describes the job, and what
// is printed for it. Each run is a fork, so its globals start anew and its crash harms no other run.
#undef main
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern long long (*rectsum_copies[])(const int* numbers);
int rectsumEdit;

struct Problem {
  int want, step_limit;
  int* numbers;
};

// The fork shares this with its parent.
static struct End {
  long long steps, answer;
  bool has_answer;
}* end;

static long long step_limit;

bool rectsumStep() {
  if (end && ++end->steps > step_limit) _exit(0);
  return false;
}

[[noreturn]] void rectsum_fail(const char*) { _exit(0); }

static int next() {
  int number = 0;
  scanf("%d", &number);
  return number;
}

static Problem next_problem() {
  int want = next(), limit = next(), height = next(), width = next(), skills = next();
  int count = 3 + height * width + 6 * skills;
  int* numbers = new int[count]{height, width, skills};
  for (int i = 3; i < count; i++) numbers[i] = next();
  return {want, limit, numbers};
}

static void run_once(int copy, const Problem& problem) {
  *end = End();
  step_limit = problem.step_limit;
  if (fork() == 0) {
    end->answer = rectsum_copies[copy](problem.numbers);
    end->has_answer = true;
    _exit(0);
  }
  wait(nullptr);
}

static void* try_all(void*) {
  FILE* own = fdopen(dup(1), "w");
  freopen("/dev/null", "w", stdout);
  int is_thorough = next(), count = next();
  Problem* problems = new Problem[count];
  for (int i = 0; i < count; i++) problems[i] = next_problem();
  // A fork that reads its input would move ours on, so all is read first.
  int candidates = next();
  int* choices = new int[2 * candidates];
  for (int i = 0; i < 2 * candidates; i++) choices[i] = next();

  char* answers = new char[24 * count + 1];
  for (int* choice = choices; choice < choices + 2 * candidates; choice += 2) {
    rectsumEdit = choice[1];
    long long steps = 0;
    for (int i = 0, length = 0; i < count; i++) {
      run_once(choice[0], problems[i]);
      steps += end->steps;
      length += sprintf(answers + length, end->has_answer ? " %lld" : " x", end->answer);
      if (!end->has_answer || (end->answer != problems[i].want && !is_thorough)) break;
    }
    fprintf(own, "rectsum %lld%s\n", steps, answers);
    fflush(own);
  }
  return nullptr;
}

int main() {
  rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  end = static_cast<End*>(mmap(nullptr, sizeof(End), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  // Solutions often keep a difference array or two on the stack.
  pthread_attr_t large_stack;
  pthread_attr_init(&large_stack);
  pthread_attr_setstacksize(&large_stack, 64 << 20);
  pthread_t thread;
  pthread_create(&thread, &large_stack, try_all, nullptr);
  pthread_join(thread, nullptr);
  _exit(0);
}
