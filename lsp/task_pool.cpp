#include "lsp/task_pool.hpp"

#include <exception>
#include <system_error>
#include <utility>

#include "lsp/protocol/connection.hpp"
#include "support/platform.hpp"

namespace hb::lsp {

TaskPool::~TaskPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  posted_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void TaskPool::post(std::function<void()> task) {
  const std::lock_guard lock(mutex_);
  if (closing_) return;
  tasks_.push_back(std::move(task));
  posted_.notify_one();
  if (tasks_.size() <= free_threads_ || threads_.size() == max_threads_) return;
  try {
    threads_.emplace_back([this] { work(); });
  } catch (const std::system_error& error) {
    log_line(std::string("a task must wait, since no thread could be started: ") + error.what());
  }
}

void TaskPool::work() {
  if (pace_ == Pace::Slow) platform::lower_thread_priority();
  while (true) {
    std::unique_lock lock(mutex_);
    ++free_threads_;
    posted_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
    --free_threads_;
    if (closing_) return;
    const std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    run_logging_errors(task);
  }
}

void run_logging_errors(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    log_line(error.what());
  }
}

}  // namespace hb::lsp
