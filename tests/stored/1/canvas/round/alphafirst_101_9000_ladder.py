def ladder_length(begin_word, end_word, word_list):
    return 0
