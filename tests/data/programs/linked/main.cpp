// Reads numbers from its input and from the file that its argument names, and writes their transforms.
#include "transform.h"

#include <fstream>
#include <iostream>

int main(int, char **arguments)
{
    std::vector<int> values;
    std::ifstream file(arguments[1]);
    for (int value = 0; std::cin >> value || file >> value;)
        values.push_back(value);
    transform(values);
    std::ofstream result("result.txt");
    for (const int value : values)
        result << value << ' ';
    std::cout << values.size() << " values, " << arguments[2] << '\n';
    std::cerr << "done\n";
}
