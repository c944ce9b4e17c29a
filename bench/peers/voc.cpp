// Sums a heatmap of a folder of Pascal VOC files. Two threads each parse every other file in
// place with pugixml, and mark a difference array of their own. Nothing is checked.
// Arguments: the folder, and the side of the grid.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <pugixml.hpp>
#include <string>
#include <thread>
#include <vector>

static int side;

static int cell_edge(double pixel, double pixels) {
  return static_cast<int>(std::clamp(std::ceil(pixel / pixels * side - 0.5), 0.0, 1.0 * side));
}

static void mark_file(pugi::xml_node annotation, std::vector<int>& marks) {
  const pugi::xml_node size = annotation.child("size");
  const double width = size.child("width").text().as_double();
  const double height = size.child("height").text().as_double();
  for (pugi::xml_node object : annotation.children("object")) {
    const pugi::xml_node box = object.child("bndbox");
    const int left = cell_edge(box.child("xmin").text().as_double() - 1, width);
    const int right = cell_edge(box.child("xmax").text().as_double(), width);
    int* top = &marks[cell_edge(box.child("ymin").text().as_double() - 1, height) * (side + 1)];
    int* bottom = &marks[cell_edge(box.child("ymax").text().as_double(), height) * (side + 1)];
    top[left]++;
    top[right]--;
    bottom[left]--;
    bottom[right]++;
  }
}

static void mark_files(const std::vector<std::string>& paths, size_t first, std::vector<int>& marks) {
  marks.resize((side + 1) * (side + 1));
  std::vector<char> buffer(1 << 20);
  pugi::xml_document document;
  for (size_t i = first; i < paths.size(); i += 2) {
    const int file = open(paths[i].c_str(), O_RDONLY);
    const ssize_t length = read(file, buffer.data(), buffer.size());
    close(file);
    document.load_buffer_inplace(buffer.data(), length);
    mark_file(document.child("annotation"), marks);
  }
}

int main(int, char** args) {
  side = std::stoi(args[2]);
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(args[1])) paths.push_back(entry.path());

  std::vector<int> even, odd;
  std::thread helper([&] { mark_files(paths, 1, odd); });
  mark_files(paths, 0, even);
  helper.join();

  // A mark reaches every cell at or below and right of it.
  long long sum = 0;
  for (int row = 0, i = 0; row <= side; row++)
    for (int col = 0; col <= side; col++, i++) sum += 1LL * (even[i] + odd[i]) * (side - row) * (side - col);
  printf("%lld\n", sum);
}
