# Compiles a layer's data files into the program. For model/tech/default.yaml,
#     #include "model/tech/default.yaml.inc"
# expands to the file's bytes and a final 0, ready to initialise an array of unsigned char.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${input} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  file(WRITE ${output} "${bytes}0\n")
  return()
endif()

function(cosh_embed result folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       ${folder}/*.yaml ${folder}/*.json ${folder}/*.css ${folder}/*.js)
  set(outputs)
  foreach(file IN LISTS files)
    set(output ${PROJECT_BINARY_DIR}/generated/${file}.inc)
    add_custom_command(OUTPUT ${output} DEPENDS ${file} VERBATIM
      COMMAND ${CMAKE_COMMAND} -Dinput=${PROJECT_SOURCE_DIR}/${file} -Doutput=${output}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    list(APPEND outputs ${output})
  endforeach()
  set(${result} ${outputs} PARENT_SCOPE)
endfunction()
